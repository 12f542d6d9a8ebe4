#include "checks/rules/lint/lint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "checks/rules/lint/mends.hpp"

namespace checks::rules {
namespace {

using semantics::Line;

/// The rules that `whycheck-ignore` comments silence, each with its line. Line 0 stands for the whole file.
using Silences = std::set<std::pair<Line, Rule>>;

void read_silence(std::string_view text, Line line, Line target, Silences& silences,
                  std::vector<std::string>& complaints) {
  if (!semantics::consume(text, "whycheck-ignore")) return;
  if (semantics::consume(text, "-file")) target = Line{};
  std::string_view names = text.substr(0, text.find(" -- "));
  bool has_name = false;
  while (!(names = names.substr(std::min(names.find_first_not_of(" \t,:*/"), names.size()))).empty()) {
    const std::string_view name = names.substr(0, names.find_first_of(" \t,"));
    names.remove_prefix(name.size());
    has_name = true;
    if (const auto rule = rule_named(name)) {
      silences.emplace(target, *rule);
    } else {
      complaints.push_back(fmt::format("line {} silences {}, which is no rule", line.value(), quotation(name)));
    }
  }
  for (const auto& facts : all_rules) {
    if (!has_name) silences.emplace(target, facts.rule);
  }
}

}  // namespace

std::vector<Finding> lint(const TestFile& test, const Selection& selection) {
  std::vector<Finding> findings;
  for (const auto find : {find_missing_colons, find_dead_prefixes, find_pattern_faults, find_variable_faults,
                          find_broken_run_lines, find_dead_nots, find_traces_of_tools, find_words_unknown_to_suite})
    find(test, findings);
  std::erase_if(findings, [&](const Finding& finding) {
    return !selection.wants(finding.rule, finding.is_weak && !finding.is_real_if_it_fails);
  });
  withdraw_harmful_mends(test, findings);
  return findings;
}

std::vector<std::string> apply_suppressions(const TestFile& test, std::vector<Finding>& findings) {
  Silences silences;
  std::vector<std::string> complaints;
  // A `whycheck-ignore` comment applies to the first line below it that is not a COM or RUN line.
  Line below;
  Line target;
  for (const Mark& comment : test.marks.comments | std::views::reverse) {
    if (comment.line + 1 != std::exchange(below, comment.line)) target = comment.line + 1;
    read_silence(comment.pattern(), comment.line, target, silences, complaints);
  }
  std::erase_if(findings, [&](const Finding& finding) {
    return silences.contains({finding.line, finding.rule}) || silences.contains({Line{}, finding.rule});
  });

  const auto place = [](const Finding& finding) { return std::tuple{finding.line, finding.column, finding.rule}; };
  std::ranges::stable_sort(
      findings, {}, [&](const Finding& finding) { return std::tuple{place(finding), finding.is_weak, finding.woken}; });
  findings.erase(std::ranges::unique(findings, {}, place).begin(), findings.end());
  return complaints;
}

}  // namespace checks::rules
