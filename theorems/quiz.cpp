#include "theorems/quiz.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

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
  return {{"verdict", "Does FileCheck pass or fail?", run.passed ? "pass" : "fail", "Answer `pass` or `fail`."},
          {"first_failure", "On which line of the checks is its first error, or none?",
           run.passed ? "none" : std::to_string(pair.directive(run.errors.front().step.directive).line.value()),
           "Give the line number of one check, or `none` if FileCheck passes."},
          {"lines_matched",
           "Which input line does each check above that error match (all, if it passes), or none? Give one "
           "for each round of a COUNT, and skip NOTs.",
           lines.empty() ? "none" : fmt::format("{}", fmt::join(lines, " ")),
           "Give input line numbers in the order of the checks, such as `2 3 5`, or `none`."},
          {"assignment_exists", "Could some way of matching meet every check, yes or no?",
           explanation.verdict == oracle::Verdict::Mismatch ? "no" : "yes",
           "Answer `yes` or `no`. Any match may be chosen, and not only the first."}};
}

/// The words and numbers of an answer, in lower case, without those that only join them.
std::vector<std::string> telling_words(std::string_view typed) {
  constexpr std::array<std::string_view, 12> fillers{"line",  "lines", "and", "then",      "on",   "at",
                                                     "check", "input", "it",  "filecheck", "will", "the"};
  std::vector<std::string> words(1);
  for (const char c : typed) {
    if (semantics::is_word(c)) {
      words.back() += semantics::to_lower(c);
    } else {
      words.emplace_back();
    }
  }
  std::erase_if(words, [&](const std::string& word) { return word.empty() || std::ranges::count(fillers, word) > 0; });
  return words;
}

}  // namespace

bool Question::accepts(std::string_view typed) const {
  const std::vector<std::string> given = telling_words(typed);
  if (semantics::is_digit(answer.front())) return given == telling_words(answer);
  if (given.size() != 1) return false;
  const auto is_inflected = [&](const char* ending) { return given.front() == answer + ending; };
  return answer.starts_with(given.front()) ||
         std::ranges::any_of(std::array{"s", "es", "ed", "ing", "ure"}, is_inflected);
}

Quiz::Quiz(const Problem& problem) : pair({"checks", problem.checks}, {}) {
  pair.set_input({"input", problem.input});
  explanation = oracle::explain(pair.file(), pair.input(), semantics::no_deadline, oracle::Confirmation::None);
  questions = questions_on(pair, explanation);
}

}  // namespace theorems
