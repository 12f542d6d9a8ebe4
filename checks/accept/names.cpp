#include "checks/accept/names.hpp"

#include <algorithm>

#include "checks/accept/segments.hpp"
#include "outputs/words.hpp"
#include "semantics/lines.hpp"

namespace checks::accept {

OutputNames::OutputNames(const semantics::Source& input) : input_(input) {
  for (std::string_view line : semantics::lines_of(input.text())) {
    is_llvm_ir_ = is_llvm_ir_ || line.starts_with("define ");
    has_values_ = has_values_ || is_llvm_ir_ || semantics::contains(line, "(%arg0: ");
    line = semantics::trim_left(line);
    semantics::consume(line, "attributes ");
    if (line.empty()) continue;
    const Offset at = input.span_of(line).begin;
    const std::string name = name_at(input.text(), at);
    const bool is_label = name.front() != line.front();
    if (!is_label && (!outputs::is_sigil(name.front()) || !semantics::contains(line, " = "))) continue;
    if (!is_label && line.substr(name.size()).starts_with(" = type ")) types_.insert(name);
    has_values_ = has_values_ || line.front() == '%';
    definitions_[name].insert(at);
  }
}

std::optional<NameKind> OutputNames::kind_of(std::string_view word, Span lines) const {
  if (word.size() < 2) return std::nullopt;
  if (word.front() == '%') {
    if (!has_values_ || types_.contains(word)) return std::nullopt;
    const std::optional<Line> line = definition_of(word, lines);
    if (!line || semantics::trim_left(input_.text_of(*line)).starts_with('%')) return NameKind::Value;
    return is_llvm_ir_ ? std::optional{NameKind::Block} : std::nullopt;
  }
  if (!definitions_.contains(word)) return std::nullopt;
  if (word.front() == '#') return is_numbered(word) ? NameKind::Attributes : NameKind::Alias;
  return word.front() == '!' && is_numbered(word) ? std::optional{NameKind::Metadata} : std::nullopt;
}

std::optional<Line> OutputNames::definition_of(std::string_view word, Span lines) const {
  const auto places = definitions_.find(word);
  if (places == definitions_.end()) return std::nullopt;
  const auto place = places->second.lower_bound(lines.begin);
  return place != places->second.end() && *place < lines.end ? std::optional{input_.line_of(*place)} : std::nullopt;
}

std::string_view bank_of(std::string_view word) {
  constexpr std::size_t longest_bank = 4;
  const std::string_view bank = word.substr(0, word.find_last_not_of("0123456789") + 1);
  const std::string_view letters = bank.substr(bank.starts_with('%') || bank.starts_with('$') ? 1 : 0);
  const bool is_bank = bank != word && !letters.empty() && letters.size() <= longest_bank && bank != "i" &&
                       std::ranges::all_of(letters, semantics::is_letter);
  return is_bank ? bank : "";
}

bool is_numbered(std::string_view word) {
  return word.size() > 1 && std::ranges::all_of(word.substr(1), semantics::is_digit);
}

}  // namespace checks::accept
