// Tells whether a pattern is about the start or the end of a function.
#include <algorithm>

#include "outputs/function.hpp"
#include "outputs/tokens.hpp"

namespace outputs {
namespace {

bool refers_to_function(std::string_view word) {
  const std::string_view last = word.substr(word.rfind('.') + 1);
  return last.starts_with("call") || last == "invoke" || last == "declare" || word.front() == '%';
}

std::string name_from(std::string_view line) {
  return std::string{unquoted(line.substr(0, line.empty() ? 0 : end_of_name(line, 0)))};
}

}  // namespace

std::optional<Heading> symbol_heading(std::string_view line, bool has_keyword) {
  const std::size_t at = line.find('@');
  if (has_keyword) return Heading{Heading::Form::Keyword, at == semantics::npos ? "" : name_from(line.substr(at + 1))};
  if (at == semantics::npos || semantics::contains(line.substr(0, line.find('(', at)), " = ") ||
      std::ranges::any_of(tokens_of(line.substr(0, at)),
                          [&](semantics::Span word) { return refers_to_function(slice(line, word)); }))
    return std::nullopt;
  return Heading{Heading::Form::Symbol, name_from(line.substr(at + 1))};
}

std::optional<Heading> label_heading(std::string_view line) {
  line = semantics::trim(line);
  // A regex in front stands for the prefix that some targets give to symbols.
  semantics::consume(line, {&hole, 1});
  const std::string_view rest = line.substr(line.empty() ? 0 : end_of_name(line, 0));
  if (rest.size() == line.size() || semantics::starts_with_any(line, {".", "LBB", "BB", "bb."})) return std::nullopt;
  if (!rest.empty() && !semantics::starts_with_any(rest, {":", "("})) return std::nullopt;
  return Heading{rest.starts_with(':') ? Heading::Form::Label : Heading::Form::Word, name_from(line)};
}

std::optional<Heading> heading_in(std::string_view pattern) {
  const std::string line = with_holes(pattern);
  std::optional<Heading> surest;
  for (const Format& format : formats()) {
    std::optional<Heading> heading = format.heading_in(line);
    if (heading && (!surest || heading->form < surest->form)) surest = std::move(heading);
  }
  return surest;
}

bool closes_function(std::string_view pattern) {
  std::string line = with_holes(pattern);
  std::erase(line, hole);
  return std::ranges::any_of(formats(), [&](const Format& format) {
    return format.is_last_line != nullptr && format.is_last_line(semantics::trim(line));
  });
}

}  // namespace outputs
