#include "suite/update/definitions.hpp"

#include <algorithm>
#include <array>

#include "oracle/generate/function.hpp"
#include "suite/update/options.hpp"

namespace suite::update {
namespace {

using semantics::Line;

constexpr std::size_t npos = std::string_view::npos;

/// In IR and MLIR that is the first `@name(`. In C and the like, it is the word before the first parenthesis.
std::string_view name_defined_in(std::string_view line) {
  constexpr std::array statements{"declare ", "return", "if ",   "if(",     "for ",      "for(", "while", "switch",
                                  "else",     "call ",  "tail ", "invoke ", "func.call", "%",    "#",     "}"};
  if (std::ranges::any_of(statements, [&](const char* start) { return line.starts_with(start); })) return {};
  if (const std::size_t at = line.find('@'); at != npos) {
    const std::size_t end = oracle::generate::end_of_name(line, at + 1);
    return semantics::trim_left(line.substr(end)).starts_with('(')
               ? oracle::generate::unquoted(line.substr(at + 1, end - at - 1))
               : "";
  }
  if (line.starts_with("__attribute__")) line.remove_prefix(std::min(line.find(")) ") + 1, line.size()));
  const std::string_view head = semantics::trim_right(line.substr(0, line.find('(')));
  const bool is_statement = line.find(';', head.size()) < line.find('{', head.size());
  if (head.size() == line.size() || is_statement || head.find('=') != npos) return {};
  return {std::find_if_not(head.rbegin(), head.rend(), [](char c) { return semantics::is_word(c) || c == '~'; }).base(),
          head.end()};
}

}  // namespace

Definitions::Definitions(const semantics::Source& test, std::string_view comment) {
  std::string_view above;
  for (const Line line : ids_between(Line{1}, test.last_line() + 1)) {
    std::string_view text = semantics::trim_left(test.text_of(line));
    text = text.substr(0, text.find_last_not_of(" \t\r") + 1);
    const std::string_view previous = std::exchange(above, text);
    if ((!comment.empty() && text.starts_with(comment)) || text.starts_with('*') || previous.ends_with('\\')) continue;
    const std::string_view name = name_defined_in(text);
    if (name.empty()) continue;
    // LLVM's habit is to put them under `define`, and above everything else.
    const bool is_inside = text.starts_with("define ") && text.ends_with('{');
    const bool has_heading = previous.starts_with("template") && !previous.ends_with(';') && !previous.ends_with('}');
    places_[std::string{name}].push_back(is_inside ? line + 1 : line - (has_heading ? 1 : 0));
  }
}

std::optional<Line> Definitions::place_for(std::string_view symbol, Line from) const {
  for (const std::string& name : {std::string{symbol}, plain_name(symbol)}) {
    const auto places = places_.find(name);
    if (places == places_.end()) continue;
    if (const auto place = std::ranges::lower_bound(places->second, from); place != places->second.end()) return *place;
  }
  return std::nullopt;
}

}  // namespace suite::update
