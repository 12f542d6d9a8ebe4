#include "checks/strength/slips.hpp"

namespace checks {

using semantics::Line;
using semantics::Offset;
using semantics::Source;
using semantics::Span;

std::string Slip::applied_to(const Source& output, Span window) const {
  std::string result{slice(output.text(), window)};
  return result.replace(span.begin - window.begin, span.size(), text);
}

std::string Slip::shown(const Source& output) const {
  const bool is_in_line = kind == Kind::Changed || kind == Kind::Swapped;
  const std::string all = is_in_line     ? applied_to(output, output.span_of(line))
                          : text.empty() ? std::string{output.text_of(line)}
                                         : text;
  const std::size_t first = std::min(all.find_first_not_of("\n \t"), all.size());
  return std::string{semantics::trim(std::string_view{all}.substr(first, all.find_first_of("\r\n", first) - first))};
}

Slip with_word_changed(const Source& output, Span word) {
  const char last = output.text()[word.end.value() - 1];
  // It must differ under --ignore-case too.
  char other = static_cast<char>(last + (semantics::contains("9fzFZ", {&last, 1}) ? -1 : 1));
  if (!semantics::is_word(last) || last == '_') other = 'x';
  std::string text{slice(output.text(), word)};
  while (!semantics::is_word(last) && text.size() > 1 && semantics::continues_character(text.back())) text.pop_back();
  text.back() = other;
  return {Slip::Kind::Changed, output.line_of(word.begin), word, std::move(text)};
}

Slip with_words_swapped(const Source& output, Span one, Span later) {
  std::string text;
  for (const Span part : {later, Span{one.end, later.begin}, one}) text += slice(output.text(), part);
  return {Slip::Kind::Swapped, output.line_of(one.begin), one.hull(later), std::move(text)};
}

Slip with_line_dropped(const Source& output, Line line) {
  const Span span = output.span_of(line);
  return {Slip::Kind::Dropped, line, {span.begin, std::min(span.end + 1, Offset{output.text().size()})}, ""};
}

Slip with_text_above(const Source& output, Line line, std::string_view text, Slip::Kind kind) {
  const bool is_past_end = line > output.last_line();
  const Offset at = is_past_end ? Offset{output.text().size()} : output.span_of(line).begin;
  const std::string lead = is_past_end && !output.text().ends_with('\n') ? "\n" : "";
  return {kind, std::min(line, output.last_line()), {at, at}, lead + std::string{text} + "\n"};
}

}  // namespace checks
