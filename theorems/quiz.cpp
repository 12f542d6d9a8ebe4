#include "theorems/quiz.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "oracle/features.hpp"

namespace theorems {
namespace {

/// The input line of each match that FileCheck keeps, up to its first error.
std::vector<std::size_t> lines_matched(const checks::Pair& pair, const oracle::Explanation& explanation) {
  std::vector<std::size_t> lines;
  const oracle::GreedyRun& run = explanation.greedy;
  const semantics::DirectiveId end = run.passed ? run.matches.end_id() : run.errors.front().step.directive;
  for (const semantics::DirectiveId id : ids_between(semantics::DirectiveId{}, end)) {
    const bool is_label = pair.directive(id).kind == semantics::Kind::Label;
    for (const semantics::Match& match : run.matches[id] | std::views::take(is_label ? 1 : pair.directive(id).count))
      lines.push_back(pair.input().line_of(match.span.begin).value());
  }
  return lines;
}

std::vector<Question> questions_on(const checks::Pair& pair, const oracle::Explanation& explanation) {
  const oracle::GreedyRun& run = explanation.greedy;
  const std::vector<std::size_t> lines = lines_matched(pair, explanation);
  const oracle::Features features = oracle::features_of(pair.file());
  const bool has_count =
      std::ranges::any_of(pair.file().directives, [](const semantics::Directive& each) { return each.count > 1; });
  return {{"verdict", "Does FileCheck pass or fail?", run.passed ? "pass" : "fail", "Answer `pass` or `fail`."},
          {"first_failure", "On which line of the checks is its first error, or none?",
           run.passed ? "none" : std::to_string(pair.directive(run.errors.front().step.directive).line.value()),
           "Give the line number of one check, or `none` if FileCheck passes."},
          {"lines_matched",
           fmt::format("Which input lines do the checks match, up to that error? List them in order, such as 2 3 5, or "
                       "say none.{}{}",
                       features.contains(oracle::Feature::Not) ? " Skip the NOTs." : "",
                       has_count ? " Give a line for each round of a COUNT." : ""),
           lines.empty() ? "none" : fmt::format("{}", fmt::join(lines, " ")),
           "Give one input line number for each check above the first error, or for every check if FileCheck passes."},
          {"assignment_exists", "Could some way of matching meet every check, yes or no?",
           explanation.verdict == oracle::Verdict::Mismatch ? "no" : "yes",
           "Answer `yes` or `no`. Any match may be chosen, and not only the first."}};
}

}  // namespace

Mark Question::mark(std::string_view typed) const {
  // An answer may be typed onto the sheet, after its question.
  semantics::consume(typed, text);
  return mark_answer(typed, answer);
}

Quiz::Quiz(const Problem& problem) : pair({"checks", problem.checks}, {}) {
  pair.set_input({"input", problem.input});
  explanation = oracle::explain(pair.file(), pair.input(), semantics::no_deadline, oracle::Confirmation::None);
  questions = questions_on(pair, explanation);
}

}  // namespace theorems
