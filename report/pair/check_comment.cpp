#include "report/pair/check_comment.hpp"

#include <algorithm>

#include "checks/edit/comments.hpp"

namespace report {
namespace {

constexpr std::size_t most_directives_between = 5;
constexpr std::size_t most_comment_lines = 3;

/// Whether a comment starts like a directive of any prefix, or of lit: with a word without lower case, and a colon.
bool starts_like_directive(std::string_view comment) {
  const std::string_view word = comment.substr(0, comment.find_first_of(" :"));
  const bool is_remark = word == "FIXME" || word == "TODO" || word == "COM";
  return !is_remark && comment.substr(word.size()).starts_with(':') &&
         std::ranges::none_of(word, [](char c) { return semantics::is_letter(c) && !semantics::is_upper(c); });
}

bool is_prose(std::string_view comment) {
  return std::ranges::count_if(comment, semantics::is_letter) * 2 > std::ssize(comment) &&
         semantics::contains(comment, " ");
}

}  // namespace

std::optional<CheckComment> comment_above(const checks::Pair& pair, semantics::DirectiveId id) {
  const semantics::Directive& directive = pair.directive(id);
  const semantics::Source& source = pair.file().source();
  if (directive.implicit) return std::nullopt;
  const std::string_view own = source.text_of(directive.line);
  const std::string mark{semantics::trim(checks::comment_lead({own.begin(), directive.prefix.begin()}))};
  if (mark.empty()) return std::nullopt;
  std::optional<CheckComment> found;
  std::size_t directives = 0;
  std::size_t lines = 0;
  for (semantics::Line line = directive.line - 1; line != semantics::Line{}; line = line - 1) {
    std::string_view text = semantics::trim(source.text_of(line));
    if (!text.starts_with(mark)) break;
    text = semantics::trim(text.substr(std::min(text.find_first_not_of(mark), text.size())));
    if (starts_like_directive(text) || semantics::contains(text, directive.prefix) ||
        std::ranges::none_of(text, semantics::is_letter)) {
      if (found || ++directives > most_directives_between) break;
      continue;
    }
    // The end of a long comment would make no sense by itself.
    if (++lines > most_comment_lines) return std::nullopt;
    found = {line, std::string{text} + (found ? " " + found->text : "")};
  }
  return found && is_prose(found->text) ? found : std::nullopt;
}

}  // namespace report
