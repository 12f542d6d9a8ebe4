// The rules for lines that look like directives, colon included, but that no FileCheck call reads: misspelled-directive
// (`CHECK-NXET:`), unused-prefix and no-filecheck.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "checks/rules/lint/test_file.hpp"
#include "semantics/find.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::rules {
namespace {

using semantics::equal_ignoring_case;
using semantics::is_upper;
using Marked = std::vector<const Mark*>;

using semantics::npos;
/// A word that occurs more often than this in one file is taken to be deliberate, and not a typo.
constexpr std::size_t most_slips = 3;
constexpr std::array<std::string_view, 6> suffixes{"NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY"};

bool is_lower(char c) { return semantics::is_letter(c) && !is_upper(c); }
using semantics::contains;

/// Whether `written` is `meant` with one letter added, dropped or changed, or two swapped. A difference in a digit does
/// not count, since prefixes like GFX8 and GFX9 are distinct on purpose.
bool is_one_slip(std::string_view written, std::string_view meant) {
  while (!written.empty() && !meant.empty() && written.front() == meant.front()) {
    written.remove_prefix(1);
    meant.remove_prefix(1);
  }
  while (!written.empty() && !meant.empty() && written.back() == meant.back()) {
    written.remove_suffix(1);
    meant.remove_suffix(1);
  }
  if (std::ranges::any_of(written, semantics::is_digit) || std::ranges::any_of(meant, semantics::is_digit))
    return false;
  if (written.size() == 2 && meant.size() == 2) return written[0] == meant[1] && written[1] == meant[0];
  return written.size() <= 1 && meant.size() <= 1;
}

/// Whether the difference is surely a typo: two letters swapped, or one doubled. A letter that is added or changed may
/// instead make another valid prefix, as in `CHECKT` or `CHECK-NOEXT`.
bool is_typing_slip(std::string_view written, std::string_view meant) {
  std::string undoubled{written};
  undoubled.erase(std::ranges::unique(undoubled).begin(), undoubled.end());
  return is_one_slip(written, meant) && (std::ranges::is_permutation(written, meant) || undoubled == meant);
}

/// Whether `written` lacks one letter of `meant`, other than the first. Authors write `HECK:` to disable a check.
bool lacks_a_letter(std::string_view written, std::string_view meant) {
  return written.size() + 1 == meant.size() && written.front() == meant.front() && is_one_slip(written, meant);
}

/// A prefix with a dash or an underscore put into it or in front of it, as in `C_HECK` and `-CHECK`.
bool is_broken_up(std::string_view written, std::string_view prefix) {
  std::string letters{written};
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return letters == prefix && !written.starts_with(prefix);
}

/// Whether the word is not meant to run: a remark like `NOTE:`, a lit keyword, or a check that its author has disabled,
/// as in `XCHECK:` or `FIXME-CHECK:`.
bool is_deliberate(std::string_view prefix) {
  constexpr std::array<std::string_view, 24> remarks{"COMM",
                                                     "COMMENT",
                                                     "NOTE",
                                                     "NOTES",
                                                     "NB",
                                                     "BUG",
                                                     "HACK",
                                                     "WARNING",
                                                     "IMPORTANT",
                                                     "CAUTION",
                                                     "REQUIRES",
                                                     "XFAIL",
                                                     "UNSUPPORTED",
                                                     "DEFINE",
                                                     "REDEFINE",
                                                     "ALLOW_RETRIES",
                                                     "RUN",
                                                     "COM",
                                                     "SPDX-License-Identifier",
                                                     "UTC_ARGS",
                                                     "EXPECTED",
                                                     "TEST",
                                                     "CASE",
                                                     "NYI"};
  constexpr std::array<std::string_view, 11> switches{"KCEHC", "TODO",    "FIXME",    "XXX",    "DISABLE", "SKIP",
                                                      "DONT",  "NOCHECK", "NO-CHECK", "IGNORE", "BROKEN"};
  const std::string lower = semantics::lower_case(prefix);
  const bool is_defaced =
      lower.starts_with("xcheck") || lower.starts_with("x-check") || lower.starts_with("_check") ||
      lower.starts_with("xheck") || contains(prefix, "CHECKx") || prefix == "CHECKX" ||
      (contains(prefix, "x") && is_upper(prefix.back()) && std::ranges::count_if(prefix, is_lower) == 1 &&
       std::ranges::none_of(prefix, semantics::is_digit));
  return is_defaced || std::ranges::count(remarks, prefix) > 0 ||
         std::ranges::any_of(switches, [&](std::string_view word) { return contains(prefix, word); });
}

struct Misspelling {
  std::string meant;  ///< The directive that was probably meant. Empty if there is no good guess.
  bool is_sure = false;
  bool could_be_prefix = false;
  bool joins_line_above = false;
};

/// Guesses which suffix was meant by `tail`, the text after an enabled prefix: `_NEXT` in `CHECK_NEXT`, for example.
std::optional<Misspelling> judge_tail(std::string_view prefix, std::string_view tail) {
  const auto with = [&](std::string_view suffix) { return fmt::format("{}-{}", prefix, suffix); };
  const std::string_view name = tail.substr(std::min(tail.find_first_not_of("-_"), tail.size()));
  if (name.empty()) return Misspelling{std::string{prefix}, false};
  for (const std::string_view suffix : suffixes) {
    if (equal_ignoring_case(name, suffix)) return Misspelling{with(suffix), true};
  }
  if (std::string_view count = name; semantics::consume(count, "COUNT")) {
    count.remove_prefix(std::min(count.find_first_not_of("-_"), count.size()));
    if (count.empty() || semantics::is_digit(count.front())) {
      const bool is_number = !count.empty() && std::ranges::all_of(count, semantics::is_digit);
      return Misspelling{is_number ? with("COUNT-").append(count) : "", is_number, count.empty()};
    }
  }
  for (const std::string_view suffix : suffixes) {
    const std::string_view second = name.substr(std::min(suffix.size() + 1, name.size()));
    if (name == std::string{suffix} + "-LITERAL") return Misspelling{with(suffix) + "{LITERAL}", true};
    if (name.starts_with(suffix) && (std::ranges::count(suffixes, second) > 0 || second.starts_with("COUNT-")) &&
        name[suffix.size()] == '-') {
      return Misspelling{second == suffix ? with(suffix) : "", second == suffix, false, second == "SAME"};
    }
  }
  const auto is_like = [&](std::string_view suffix) { return is_one_slip(name, suffix); };
  if (const auto* like = std::ranges::find_if(suffixes, is_like); like != suffixes.end() && tail != name) {
    // TEXT, NAME, SME and NOP are words of their own, and may well end a prefix. NET is as near to NOT as to NEXT.
    const bool is_no_word = is_typing_slip(name, *like) || (like->size() > 4 && name.size() <= like->size()) ||
                            (*like == "NEXT" && lacks_a_letter(name, *like));
    return Misspelling{with(*like), name == "NXT" || (is_no_word && std::ranges::count_if(suffixes, is_like) == 1),
                       !is_no_word};
  }
  constexpr std::array<std::string_view, 8> invented{"LITERAL",  "LINE",      "NEXTLINE", "NEXT-LINE",
                                                     "SAMELINE", "SAME-LINE", "ONCE",     "NEVER"};
  return std::ranges::count(invented, name) > 0 ? std::optional{Misspelling{"", false, true}} : std::nullopt;
}

std::optional<Misspelling> judge_spelling(const TestFile& test, const Mark& mark) {
  for (const std::string_view prefix : test.prefixes) {
    if (!mark.word.starts_with(prefix)) continue;
    if (auto found = judge_tail(prefix, mark.word.substr(prefix.size()))) return found;
  }
  for (const std::string_view prefix : test.prefixes) {
    if (!equal_ignoring_case(mark.word.substr(0, prefix.size()), prefix)) continue;
    // `Check: that it folds` is a remark, and `check:` may be a label in the code.
    const bool is_plain = mark.word.size() == prefix.size();
    const bool is_slip = std::ranges::any_of(mark.word.substr(1), is_upper);
    if (is_plain && test.is_led_like_directive(mark) && !is_prose(mark.rest) && !mark.pattern().empty() &&
        (is_slip || test.is_beside_directive(mark) || (mark.word == "check" && mark.rest.find_first_of("%{[") != npos)))
      return Misspelling{std::string{prefix}, is_slip};
    if (auto found = is_plain ? std::nullopt : judge_tail(prefix, mark.word.substr(prefix.size()));
        found && found->is_sure && !found->could_be_prefix)
      return found;
  }
  constexpr std::size_t shortest_guessed = 5;
  Names like;
  std::ranges::copy_if(test.prefixes, std::back_inserter(like), [&](std::string_view prefix) {
    return prefix.size() >= shortest_guessed && is_one_slip(mark.prefix, prefix);
  });
  if (like.empty() || is_prose(mark.rest) || ends_sentence(mark.pattern())) return std::nullopt;
  const bool is_check = like.front() == "CHECK";
  if (!is_check && !test.is_led_like_directive(mark)) return std::nullopt;
  const bool is_typo = is_typing_slip(mark.prefix, like.front()) || lacks_a_letter(mark.prefix, like.front());
  return Misspelling{std::string{like.front()}.append(mark.suffix()), like.size() == 1 && is_check && is_typo,
                     !is_check || mark.prefix.starts_with("CHECK")};
}

/// Whether the word in `marks` can only be a typo, so that `lint --fix` may correct it. It might instead be a prefix
/// that a lit substitution enables, a prefix with directives of its own, or this file's way of disabling checks.
bool has_one_reading(const TestFile& test, const Marked& marks, const Misspelling& slip) {
  const Mark& first = *marks.front();
  const bool may_be_enabled = test.script.has_run_lines && !test.knows_all_prefixes;
  const bool prefix_is_right =
      std::ranges::any_of(test.prefixes, [&](auto each) { return first.word.starts_with(each); });
  const bool has_own_suffix = std::ranges::any_of(marks, [](const Mark* mark) { return !mark->suffix().empty(); });
  return slip.is_sure && !may_be_enabled && (prefix_is_right ? !has_own_suffix : marks.size() <= most_slips);
}

Finding misspelled(const TestFile& test, const Mark& mark, const Misspelling& slip) {
  Finding finding = test.finding(Rule::MisspelledDirective, mark.line, mark.word,
                                 fmt::format("{} is no directive, so FileCheck does not run it.{}", quoted(mark.word),
                                             slip.meant.empty() ? "" : " Did you mean " + quoted(slip.meant) + "?"));
  if (!slip.meant.empty()) finding.mend = {{test.editor.replace(mark.word, slip.meant)}, slip.is_sure};
  const auto above = std::ranges::lower_bound(test.marks.live, mark.line - 1, {}, &Mark::line);
  if (slip.joins_line_above && above != test.marks.live.end() && above->line == mark.line - 1) {
    finding.message += " Join its pattern to the line above, with `{{.*}}` between.";
    finding.mend.splices = {
        test.editor.replace(above->pattern().substr(above->pattern().size()), "{{.*}}" + std::string{mark.pattern()})};
  }
  return finding;
}

/// Whether `prefix` follows `check-prefix` anywhere in the file, as in a disabled RUN line, or one that passes the
/// prefix to a script.
bool is_named_for_a_call(const TestFile& test, std::string_view prefix) {
  for (std::size_t at = semantics::find(test.text, "check-prefix"); at != npos;
       at = semantics::find(test.text, "check-prefix", at + 1)) {
    std::string_view list = test.text.substr(at);
    list = list.substr(0, list.find('\n'));
    for (std::size_t name = list.find(prefix); name != npos; name = list.find(prefix, name + 1)) {
      const std::size_t end = name + prefix.size();
      if (name > 0 && !semantics::parse::is_prefix_byte(list[name - 1]) &&
          (end == list.size() || !semantics::parse::is_prefix_byte(list[end])))
        return true;
    }
  }
  return false;
}

std::optional<Finding> unused_prefix(const TestFile& test, std::string_view prefix, const Marked& marks) {
  const auto is_surely_a_check = [](const Mark* mark) {
    return !mark->suffix().empty() || contains(mark->rest, "{{") || contains(mark->rest, "[[");
  };
  const bool has_sure_check = std::ranges::any_of(marks, is_surely_a_check);
  const auto is_likely_a_check = [&](const Mark* mark) {
    return test.is_led_like_directive(*mark) && !mark->pattern().empty() && !is_prose(mark->rest) &&
           !ends_sentence(mark->pattern()) && (prefix.starts_with("CHECK") || test.is_beside_directive(*mark));
  };
  const bool is_in_capitals = prefix.size() > 1 && std::ranges::any_of(prefix, is_upper) &&
                              (prefix.starts_with("CHECK") || std::ranges::none_of(prefix, is_lower));
  const bool has_suffix = std::ranges::any_of(marks, [](const Mark* mark) { return !mark->suffix().empty(); });
  if (!has_suffix && !(is_in_capitals && (has_sure_check || std::ranges::any_of(marks, is_likely_a_check))))
    return std::nullopt;
  if (!has_suffix && !test.is_led_like_directive(*marks.front())) return std::nullopt;
  Finding finding = test.finding(
      Rule::UnusedPrefix, marks.front()->line, marks.front()->word,
      fmt::format("No RUN line enables the prefix {}, so {}.", quoted(prefix),
                  marks.size() == 1 ? "this check never runs" : fmt::format("its {} checks never run", marks.size())));
  finding.mend.prefix = prefix;
  // A disabled RUN line with a FileCheck call and no --check-prefix would have enabled CHECK.
  const bool has_idle_call = prefix == "CHECK" && std::ranges::any_of(test.marks.strays, [](const Mark& mark) {
                               return contains(mark.rest, "| FileCheck") && !contains(mark.rest, "check-prefix");
                             });
  finding.is_weak = has_idle_call || is_named_for_a_call(test, prefix);
  return finding;
}

void find_no_filecheck(const TestFile& test, std::vector<Finding>& findings) {
  const std::vector<Mark>& checks = test.marks.live;
  if (!test.knows_all_prefixes || !test.script.calls.empty() || checks.empty()) return;
  Finding finding =
      test.finding(Rule::NoFileCheck, checks.front().line, checks.front().word,
                   fmt::format("No RUN line calls FileCheck, so {}. Add `| FileCheck %s`.",
                               checks.size() == 1 ? "this check never runs"
                                                  : fmt::format("none of the {} checks runs", checks.size())));
  // If the file has a FileCheck call outside its RUN lines, the author probably disabled it on purpose.
  finding.is_weak = contains(test.text, "FileCheck %s") || contains(test.text, "| FileCheck");
  findings.push_back(std::move(finding));
}

}  // namespace

void find_dead_prefixes(const TestFile& test, std::vector<Finding>& findings) {
  find_no_filecheck(test, findings);
  std::map<std::string_view, Marked> by_prefix;
  for (const Mark& mark : test.marks.strays) {
    // Most words before a colon are labels or keys in the test's code. Keep only those that look like directives.
    if (test.is_led_like_directive(mark) || !mark.suffix().empty() ||
        equal_ignoring_case(mark.word.substr(0, 5), "check") || is_one_slip(mark.word, "CHECK"))
      by_prefix[mark.prefix].push_back(&mark);
  }
  for (const auto& [prefix, marks] : by_prefix) {
    const auto is_defaced = [&, word = prefix](std::string_view enabled) { return is_broken_up(word, enabled); };
    if (is_deliberate(prefix) || std::ranges::any_of(test.prefixes, is_defaced)) continue;
    const std::optional<Misspelling> first = judge_spelling(test, *marks.front());
    const bool may_be_prefix = marks.size() > most_slips || !test.knows_all_prefixes ||
                               (first && marks.front()->prefix != marks.front()->word && marks.size() > 1);
    const bool is_lone_slip = first && first->is_sure && marks.size() == 1 && !test.script.has_run_lines;
    const bool is_own_prefix =
        first && first->could_be_prefix && !is_lone_slip && (may_be_prefix || is_named_for_a_call(test, prefix));
    if (first && !is_own_prefix) {
      for (const Mark* mark : marks) {
        std::optional<Misspelling> slip = judge_spelling(test, *mark);
        if (!slip) continue;
        slip->is_sure = has_one_reading(test, marks, *slip) && !is_prose(mark->rest);
        findings.push_back(misspelled(test, *mark, *slip));
      }
    } else if (auto finding = test.knows_all_prefixes ? unused_prefix(test, prefix, marks) : std::nullopt) {
      findings.push_back(std::move(*finding));
    }
  }
}

}  // namespace checks::rules
