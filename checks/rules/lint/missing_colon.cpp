// The rules for directives that FileCheck skips because no colon comes right after their name, as in `CHECK-NEXT ret`,
// `CHECK : ret` and `CHECK NEXT: ret`. The hard part is to leave alone prose that only mentions a prefix.
#include <fmt/format.h>

#include <algorithm>

#include "checks/rules/lint/test_file.hpp"

namespace checks::rules {
namespace {

using semantics::consume;
using semantics::Kind;

Finding respelled(const TestFile& test, const Mark& mark, std::string_view written, const std::string& meant) {
  Finding finding = test.finding(
      Rule::MisspelledDirective, mark.line, mark.word,
      fmt::format("{} is no directive, so FileCheck skips this line. Write {}.", quotation(written), quotation(meant)));
  finding.mend = {{test.editor.replace(written, meant)}, true};
  return finding;
}

/// Finds a directive that is split in two, as in `CHECK NEXT:`, `CHECK -NEXT:` and `CHECK=NEXT:`, or by a dash from a
/// word processor.
std::optional<Finding> split_directive(const TestFile& test, const Mark& mark) {
  const std::string_view prefix = mark.word.substr(0, mark.word.find_last_not_of('-') + 1);
  const std::string_view after =
      mark.rest.substr(std::min(mark.rest.find_first_not_of(" \t-.=+~\u2013\u2014"), mark.rest.size()));
  for (const Kind kind : {Kind::Next, Kind::Same, Kind::Not, Kind::Dag, Kind::Label, Kind::Empty}) {
    std::string_view rest = after;
    if (!test.enables(prefix) || !consume(rest, suffix_of(kind).substr(1)) || !rest.starts_with(':')) continue;
    const std::string_view written{mark.word.begin(), rest.begin()};
    const std::string meant = std::string{prefix}.append(suffix_of(kind));
    return respelled(test, mark, written, meant);
  }
  return std::nullopt;
}

/// Finds a count that stands apart from its directive, as in `CHECK-TIMES 2:` and `CHECK-COUNT=2:`.
std::optional<Finding> split_count(const TestFile& test, const Mark& mark) {
  const std::size_t dash = mark.word.rfind('-');
  const std::size_t colon = mark.rest.find(':');
  if (dash == semantics::npos || colon == semantics::npos || !test.enables(mark.word.substr(0, dash)) ||
      !is_word_for_count(mark.word.substr(dash + 1)))
    return std::nullopt;
  std::string count{mark.rest.substr(0, colon)};
  std::erase_if(count, [](char c) { return semantics::contains(" \t=(){}", std::string_view{&c, 1}); });
  if (count.empty() || !std::ranges::all_of(count, semantics::is_digit)) return std::nullopt;
  return respelled(test, mark, {mark.word.begin(), mark.rest.substr(colon).begin()},
                   fmt::format("{}-COUNT-{}", mark.word.substr(0, dash), count));
}

/// Finds a modifier that comes before the suffix, as in `CHECK{LITERAL}-NEXT:`.
std::optional<Finding> early_modifier(const TestFile& test, const Mark& mark) {
  std::string_view rest = mark.rest;
  if (!test.enables(mark.word) || !consume(rest, "{LITERAL}-") || rest.find(':') == std::string_view::npos)
    return std::nullopt;
  const std::string_view written{mark.word.begin(), rest.substr(rest.find(':')).begin()};
  const std::string meant = fmt::format("{}-{}{{LITERAL}}", mark.word, rest.substr(0, rest.find(':')));
  return respelled(test, mark, written, meant);
}

/// Finds an unknown modifier, as in `CHECK{literal}:`. FileCheck knows only `{LITERAL}`, in just that spelling.
std::optional<Finding> wrong_modifier(const TestFile& test, const Mark& mark) {
  const std::size_t end = mark.rest.find("}:");
  if (!test.enables(mark.prefix) || !mark.rest.starts_with('{') || end == std::string_view::npos) return std::nullopt;
  const std::string_view written = mark.rest.substr(0, end + 1);
  std::string name{written};
  std::erase_if(name, [](char c) { return c == '{' || c == '}'; });
  if (!std::ranges::all_of(name, semantics::is_word)) return std::nullopt;
  Finding finding = test.finding(
      Rule::MisspelledDirective, mark.line, mark.word,
      fmt::format("{} is no modifier, so FileCheck skips this line. Did you mean `{{LITERAL}}`?", quotation(written)));
  // `{{LITERAL}}` may also be a regex, after a colon that is missing.
  finding.mend = {{test.editor.replace(written, "{LITERAL}")}, semantics::lower_case(written) == "{literal}"};
  return finding;
}

/// Whether the pattern has three plain words in a row, as a sentence that mentions a directive does.
bool has_phrase(std::string_view pattern) {
  constexpr std::size_t phrase_words = 3;
  const auto is_in_word = [](char c) { return semantics::is_letter(c) || c == '\''; };
  std::size_t run = 0;
  while (run < phrase_words && !(pattern = semantics::trim_left(pattern)).empty()) {
    std::string_view word = pattern.substr(0, pattern.find_first_of(" \t"));
    pattern.remove_prefix(word.size());
    consume(word, "(");
    word = word.substr(0, word.find_last_not_of(",.)") + 1);
    run = !word.empty() && std::ranges::all_of(word, is_in_word) ? run + 1 : 0;
  }
  return run == phrase_words;
}

/// Whether the colon after the pattern's first word may be the directive's own, as in `CHECK MESSAGES:` and
/// `CHECK-NEXT {LITERAL}:`.
bool may_be_split_directive(std::string_view pattern) {
  const std::string_view word = pattern.substr(0, pattern.find(':'));
  const auto is_in_directive = [](char c) {
    return semantics::is_upper(c) || semantics::is_digit(c) ||
           std::string_view{"-_{}() "}.find(c) != std::string_view::npos;
  };
  return word.size() < pattern.size() && std::ranges::any_of(word, semantics::is_upper) &&
         std::ranges::all_of(word, is_in_directive);
}

/// Whether the line above is a comment that breaks off in mid-sentence, so that this line may go on with it.
bool continues_a_comment(const TestFile& test, const Mark& mark) {
  std::string_view above{test.text.begin(), mark.word.begin()};
  above = above.substr(0, above.rfind('\n') + 1);
  if (above.empty() || test.is_directive_or_run_line(mark.line - 1)) return false;
  above.remove_suffix(above.ends_with("\r\n") ? 2 : 1);
  above = semantics::trim(above.substr(above.rfind('\n') + 1));
  return !mark.lead.empty() && consume(above, mark.lead) && has_phrase(above) &&
         (semantics::is_letter(above.back()) || above.back() == ',');
}

std::optional<Finding> missing_colon(const TestFile& test, Mark mark) {
  if (!test.enables(mark.prefix)) return std::nullopt;
  consume(mark.rest, "{LITERAL}");
  const std::string_view pattern = mark.pattern();
  const bool has_late_colon = pattern.starts_with(':') && !pattern.starts_with("::");
  const bool has_other_mark = mark.rest.starts_with(';') || mark.rest.starts_with("\xEF\xBC\x9A");
  const bool has_suffix = !mark.suffix().empty();
  if (!has_late_colon) {
    // A prefix such as X86 or GFX9 also starts many a sentence, and CHECK is the name of a macro.
    const bool stands_apart = has_other_mark || mark.rest.empty() || semantics::is_blank(mark.rest.front()) ||
                              (has_suffix && mark.rest.find_first_of("[{%@$") == 0);
    const bool is_among_checks = has_suffix || (test.is_led_like_directive(mark) &&
                                                (mark.prefix.starts_with("CHECK") || test.is_beside_directive(mark)));
    if (!stands_apart || !is_among_checks || is_prose(pattern) || ends_sentence(pattern) ||
        (pattern.empty() && mark.kind != Kind::Empty) || (!has_suffix && pattern.starts_with("(") && mark.lead.empty()))
      return std::nullopt;
  }
  Finding finding =
      test.finding(Rule::MissingColon, mark.line, mark.word,
                   fmt::format("{} has {}, so FileCheck {}.", quotation(mark.word),
                               has_late_colon ? "a blank before its colon" : "no colon",
                               mark.suffix().starts_with("-COUNT") ? "refuses the file" : "skips this line"));
  std::size_t wrong = has_late_colon ? mark.rest.find(':') + 1 : 0;
  if (has_other_mark) wrong = mark.rest.starts_with(';') ? 1 : 3;
  const bool has_pattern = semantics::trim_left(mark.rest.substr(wrong)).empty() == (mark.kind == Kind::Empty);
  const bool is_plainly_a_pattern = has_suffix || wrong > 0 || pattern.find("{{") != std::string_view::npos ||
                                    pattern.find("[[") != std::string_view::npos;
  const bool may_be_remark =
      ((has_phrase(pattern) || continues_a_comment(test, mark)) && (wrong == 0 || !has_suffix)) ||
      semantics::contains(pattern, std::string{mark.prefix} + "-") || pattern.starts_with("; see ");
  // A second comment marker, as in `; ;CHECK-NOT x`, is a way to switch a check off.
  const std::string_view lead = semantics::trim(test.editor.lead_of(mark.word));
  const bool is_commented_out = lead.size() > mark.lead.size() && lead.starts_with(mark.lead);
  // A bare prefix such as `ARM` could be the first word of an ordinary comment, unless it is next to a directive.
  const bool is_plainly_a_prefix = has_suffix || mark.prefix.starts_with("CHECK") || test.is_beside_directive(mark);
  const bool is_sure = is_plainly_a_pattern && is_plainly_a_prefix && !may_be_remark && !is_commented_out &&
                       (wrong > 0 || !may_be_split_directive(pattern)) && !pattern.starts_with("::");
  if (has_pattern) finding.mend = {{test.editor.replace(mark.rest.substr(0, wrong), ":")}, is_sure};
  finding.mend.is_sure_if_met =
      has_pattern && mark.kind != Kind::Not && !is_commented_out && (wrong > 0 || !may_be_split_directive(pattern));
  finding.is_weak = !is_plainly_a_pattern && !mark.prefix.starts_with("CHECK") &&
                    pattern.find_first_of("%$=,[@") == std::string_view::npos;
  return finding;
}

}  // namespace

void find_missing_colons(const TestFile& test, std::vector<Finding>& findings) {
  for (const Mark& mark : test.marks.colonless) {
    std::optional<Finding> finding = split_directive(test, mark);
    // `CHECK{ LITERAL }:` is valid, but `scan` knows only `{LITERAL}`, and so lists the line as having no colon.
    if (mark.rest.starts_with("{ ") || mark.rest.starts_with("{LITERAL ") || mark.rest.starts_with("{LITERAL,"))
      continue;
    if (!finding) finding = split_count(test, mark);
    if (!finding) finding = early_modifier(test, mark);
    if (!finding) finding = wrong_modifier(test, mark);
    if (!finding) finding = missing_colon(test, mark);
    if (finding) findings.push_back(std::move(*finding));
  }
}

}  // namespace checks::rules
