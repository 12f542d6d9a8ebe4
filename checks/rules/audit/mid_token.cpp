// The mid-token rule: a match that ends inside a longer word, as `CHECK: ret i32 1` does on `ret i32 17`.
#include <fmt/format.h>

#include <algorithm>

#include "checks/rules/audit/audit.hpp"
#include "outputs/words.hpp"

namespace checks::rules {
namespace {

using semantics::Piece;
using semantics::Span;

/// Whether `word` is a number, an immediate such as `$16` or `#16`, or a numbered value such as `%16`.
bool is_number(std::string_view word) {
  if (word.starts_with('$') || word.starts_with('#') || word.starts_with('%')) word.remove_prefix(1);
  return std::ranges::all_of(word, semantics::is_digit);
}

/// Whether ending inside `word` is likely a mistake. Many checks name just the start of a word on purpose, as `mov`
/// does for `movl`. Nobody means to match part of a number or of a captured value, or to find `add` in `%addr`.
bool is_likely(std::string_view text, Span match, Span word, const Piece& last) {
  const std::string_view taken = slice(text, Span{std::max(word.begin, match.begin), match.end});
  if (last.is_use() && !semantics::is_digit(text[word.begin.value()]))
    return semantics::is_digit(taken.back()) && semantics::is_digit(text[match.end.value()]);
  if (word.begin > match.begin && is_number(slice(text, word))) {
    const std::string_view before = text.substr(0, word.begin.value());
    return before.ends_with(' ') || before.ends_with(" -");
  }
  if (word.begin >= match.begin || text[word.begin.value()] != '%' || !std::ranges::all_of(taken, semantics::is_letter))
    return false;
  // A value is often named after its instruction, and then the check has found the right line.
  const std::string_view rest = text.substr(word.end.value(), text.find('\n', word.end.value()) - word.end.value());
  return text[match.end.value()] != '_' && !rest.starts_with(" = " + std::string{taken} + " ");
}

}  // namespace

void find_mid_tokens(PassingCall& call, std::vector<Finding>& findings) {
  const std::string_view text = call.input.text();
  for (const semantics::DirectiveId id : call.file.directives.ids()) {
    const semantics::Directive& directive = call.file.directives[id];
    if (call.run.matches[id].empty() || directive.pattern.pieces.back().kind == Piece::Kind::Regex) continue;
    const Span match = call.run.matches[id].back().span;
    if (match.empty() || !outputs::is_inside_word(text, match.end)) continue;
    const Span word = outputs::word_at(text, match.end - 1);
    // The next check may go on with the rest of the word.
    if (call.is_matched({match.end, word.end})) continue;
    Finding finding = call.finding(
        Rule::MidToken, id, call.line_of(match),
        fmt::format("This check's match ends inside {}, on output line {}: {}.", quotation(slice(text, word)),
                    call.line_of(match).value(), call.quote(call.line_of(match))));
    finding.is_weak = !is_likely(text, match, word, directive.pattern.pieces.back());
    if (!directive.literal)
      finding.mend.splices = {
          call.draft.replace(directive.text.substr(directive.text.size()), "{{([^[:alnum:]_.]|$)}}")};
    findings.push_back(std::move(finding));
  }
}

}  // namespace checks::rules
