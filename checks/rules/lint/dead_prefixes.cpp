// The rules for lines that look like directives, colon included, but that no FileCheck call reads: misspelled-directive
// (`CHECK-NXET:`), unused-prefix and no-filecheck. Also suffix-in-prefix, for those that a call reads in another way.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "checks/rules/lint/spelling.hpp"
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

bool is_lower(char c) { return semantics::is_letter(c) && !is_upper(c); }
using semantics::contains;

/// A prefix with a dash or an underscore put into it or in front of it, as in `C_HECK` and `-CHECK`.
bool is_broken_up(std::string_view written, std::string_view prefix) {
  std::string letters{written};
  std::erase_if(letters, [](char c) { return c == '-' || c == '_'; });
  return letters == prefix && !written.starts_with(prefix);
}

/// Whether the word is not meant to run: a remark like `NOTE:`, a lit keyword, or a check that its author has disabled,
/// as in `XCHECK:` or `FIXME-CHECK:`.
bool is_deliberate(std::string_view prefix) {
  constexpr std::array<std::string_view, 28> remarks{"SAFETY",
                                                     "RNU",
                                                     "URN",
                                                     "RUM",
                                                     "COMM",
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

/// `CHECK_NEXT:` is the one kind of slip that FileCheck notices.
bool is_refused(const TestFile& test, std::string_view word) {
  return std::ranges::any_of(test.prefixes, [&](std::string_view prefix) {
    std::string_view suffix = word;
    if (!semantics::consume(suffix, prefix) || !semantics::consume(suffix, "_")) return false;
    return suffix.starts_with("COUNT-") || suffix == "NEXT" || suffix == "SAME" || suffix == "NOT" || suffix == "DAG" ||
           suffix == "LABEL" || suffix == "EMPTY";
  });
}

Finding misspelled(const TestFile& test, const Mark& mark, const Misspelling& slip) {
  Finding finding = test.finding(Rule::MisspelledDirective, mark.line, mark.word,
                                 fmt::format("{} is no directive, so FileCheck {}.{}", quotation(mark.word),
                                             is_refused(test, mark.word) ? "refuses the file" : "does not run it",
                                             slip.meant.empty() ? "" : " Did you mean " + quotation(slip.meant) + "?"));
  if (!slip.meant.empty()) finding.mend = {{test.editor.replace(mark.word, slip.meant)}, slip.is_sure};
  finding.mend.is_sure_if_met = slip.is_sure_if_met && !slip.meant.ends_with("-NOT");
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
      fmt::format("No {} enables the prefix {}, so {}.", test.script.is_for_rustc ? "revision" : "RUN line",
                  quotation(prefix),
                  marks.size() == 1 ? "this check never runs" : fmt::format("its {} checks never run", marks.size())));
  finding.mend.prefix = prefix;
  for (const Mark* mark : marks | std::views::drop(1)) finding.covered_lines.push_back(mark->line);
  // A disabled RUN line with a FileCheck call and no --check-prefix would have enabled CHECK.
  const bool has_idle_call = prefix == "CHECK" && std::ranges::any_of(test.marks.strays, [](const Mark& mark) {
                               return contains(mark.rest, "| FileCheck") && !contains(mark.rest, "check-prefix");
                             });
  finding.is_weak = has_idle_call || is_named_for_a_call(test, prefix);
  return finding;
}

void find_no_filecheck(const TestFile& test, std::vector<Finding>& findings) {
  if (!test.knows_all_prefixes || !test.script.calls.empty()) return;
  std::vector<Mark> checks = test.marks.live;
  std::erase_if(checks, [&](const Mark& check) { return std::ranges::count(test.extra_prefixes, check.prefix) > 0; });
  if (checks.empty()) return;
  Finding finding =
      test.finding(Rule::NoFileCheck, checks.front().line, checks.front().word,
                   fmt::format("No RUN line calls FileCheck, so {}. Add `| FileCheck %s`.",
                               checks.size() == 1 ? "this check never runs"
                                                  : fmt::format("none of the {} checks runs", checks.size())));
  for (const Mark& check : checks | std::views::drop(1)) finding.covered_lines.push_back(check.line);
  // If the file has a FileCheck call outside its RUN lines, the author probably disabled it on purpose.
  finding.is_weak = contains(test.text, "FileCheck %s") || contains(test.text, "| FileCheck");
  findings.push_back(std::move(finding));
}

void find_suffixes_in_prefixes(const TestFile& test, std::vector<Finding>& findings) {
  using enum semantics::Kind;
  for (const WrittenCall& call : test.script.calls) {
    const std::vector<std::string>& prefixes = call.options.check_prefixes;
    for (const std::string& prefix : prefixes) {
      for (const semantics::Kind kind : {Next, Same, Not, Dag, Label, Empty}) {
        const std::string longer = prefix + std::string{suffix_of(kind)};
        if (std::ranges::count(prefixes, longer) == 0) continue;
        const auto mark = std::ranges::find(test.marks.live, longer, &Mark::word);
        if (mark != test.marks.live.end())
          findings.push_back(test.finding(
              Rule::SuffixInPrefix, mark->line, mark->word,
              fmt::format("The RUN line on line {} makes {} a prefix of its own, so this is a plain check.",
                          call.line.value(), quotation(longer))));
      }
    }
  }
}

}  // namespace

void find_dead_prefixes(const TestFile& test, std::vector<Finding>& findings) {
  find_suffixes_in_prefixes(test, findings);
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
    const bool is_lone_slip = first && marks.size() == 1 && !test.script.has_run_lines &&
                              (first->is_sure || contains(first->meant, "-COUNT-"));
    const bool is_own_prefix =
        first && first->could_be_prefix && !is_lone_slip && (may_be_prefix || is_named_for_a_call(test, prefix));
    if (first && !is_own_prefix) {
      for (const Mark* mark : marks) {
        std::optional<Misspelling> slip = judge_spelling(test, *mark);
        if (!slip) continue;
        // A slip that is too common to be sure of may be the file's way to disable checks, unless they hold.
        slip->is_sure_if_met = slip->is_sure_if_met || slip->is_sure;
        slip->is_sure = has_one_reading(test, marks, *slip) && !is_prose(mark->rest);
        findings.push_back(misspelled(test, *mark, *slip));
      }
    } else if (auto finding = test.knows_all_prefixes ? unused_prefix(test, prefix, marks) : std::nullopt) {
      findings.push_back(std::move(*finding));
    }
  }
}

}  // namespace checks::rules
