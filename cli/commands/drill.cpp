#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <random>

#include "checks/pair.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/command.hpp"
#include "report/json_parts.hpp"
#include "report/pair/trace.hpp"
#include "theorems/drill.hpp"

namespace cli {
namespace {

using semantics::Line;

constexpr std::array<std::string_view, 3> difficulties{"easy", "medium", "hard"};

struct Question {
  std::string_view name;
  std::string_view text;
  std::string answer;
};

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
  return {{"verdict", "Does FileCheck pass or fail?", run.passed ? "pass" : "fail"},
          {"first_failure", "On which line of the checks is its first error, or none?",
           run.passed ? "none" : std::to_string(pair.directive(run.errors.front().step.directive).line.value())},
          {"lines_matched",
           "Which input line does each check above that error match (all, if it passes), or none? Give one "
           "for each round of a COUNT, and skip NOTs.",
           lines.empty() ? "none" : fmt::format("{}", fmt::join(lines, " "))},
          {"assignment_exists", "Could some way of matching meet every check, yes or no?",
           explanation.verdict == oracle::Verdict::Mismatch ? "no" : "yes"}};
}

/// A typed answer in lower case, with one space between words, and without a leading "line" or "lines".
std::string normalised(std::string_view typed) {
  std::string words;
  for (const char c : typed) {
    if (semantics::is_word(c) || (!words.empty() && words.back() != ' '))
      words += semantics::is_word(c) ? semantics::to_lower(c) : ' ';
  }
  std::string_view answer = semantics::trim_right(words);
  if (!semantics::consume(answer, "lines ")) semantics::consume(answer, "line ");
  return std::string{answer};
}

bool is_right(std::string_view typed, const std::string& answer) {
  const std::string given = normalised(typed);
  if (given.empty() || semantics::is_digit(answer.front())) return given == answer;
  return answer.starts_with(given) || given == answer + "s" || given == answer + "es";
}

std::string numbered(std::string_view title, const semantics::Source& text, const report::Style& style) {
  std::string listing = "\n" + style.paint(report::Colour::Bold, title) + "\n";
  for (const Line line : ids_between(Line{1}, text.last_line() + 1))
    listing += fmt::format("{}  {}\n", style.paint(report::Colour::Dim, fmt::format("{:4}", line.value())),
                           text.text_of(line));
  return listing;
}

/// Returns whether every answer was right.
bool ask(const std::vector<Question>& questions, const report::Style& style) {
  std::size_t number = 0;
  std::size_t right = 0;
  for (const Question& question : questions) {
    emit(style.wrap(fmt::format("{}. {}", ++number, question.text), 0) + "> ");
    std::string typed;
    if (!std::getline(std::cin, typed)) emit("\n");
    const bool is_correct = is_right(typed, question.answer);
    right += is_correct ? 1 : 0;
    emit(is_correct ? style.paint(report::Colour::Green, "right") + "\n"
                    : style.paint(report::Colour::Red, "wrong") + "; the answer is " + question.answer + "\n");
  }
  emit(fmt::format("\n{} of {} right.\n", right, questions.size()));
  return right == questions.size();
}

class DrillCommand {
 public:
  Options options() {
    return {number_option("seed", "N", "which problem (default: a new one each time)", seed_),
            choice_option("difficulty", {difficulties.begin(), difficulties.end()}, "how hard it is (default: easy)",
                          [this](std::size_t index) { level_ = index; }),
            switch_option("solution", "show the answers and the trace, and ask nothing", shows_solution_)};
  }

  [[nodiscard]] int run(const CommandLine& request) const {
    const theorems::Problem problem = theorems::make_problem(seed_, static_cast<theorems::Difficulty>(level_));
    checks::Pair pair{{"checks", problem.checks}, {}};
    pair.set_input({"input", problem.input});
    const oracle::Explanation explanation = oracle::explain(pair.file(), pair.input(), semantics::no_deadline);
    const std::vector<Question> questions = questions_on(pair, explanation);
    if (request.format == Format::Json) {
      emit(as_json(problem, questions));
      return status::success;
    }
    const report::Style style = request.style();
    emit(fmt::format("whycheck drill --seed {} --difficulty {}\n", seed_, difficulties.at(level_)) +
         numbered("checks", pair.draft().saved(), style) + numbered("input", pair.saved_input(), style) + "\n");
    const bool asks = !shows_solution_ && is_terminal(Stream::In) && is_terminal(Stream::Out);
    if (!asks) emit(listed(questions, style));
    const bool all_right = !asks || ask(questions, style);
    emit(asks || shows_solution_ ? "\n" + report::render_trace(pair, explanation, style)
                                 : "\nRun this on a terminal to have your answers marked, or add --solution.\n");
    return all_right ? status::success : status::failure;
  }

 private:
  [[nodiscard]] std::string listed(const std::vector<Question>& questions, const report::Style& style) const {
    std::string text;
    std::size_t number = 0;
    for (const Question& question : questions) {
      text += style.wrap(fmt::format("{}. {}", ++number, question.text), 0);
      if (shows_solution_) text += "   " + style.paint(report::Colour::Green, question.answer) + "\n";
    }
    return text;
  }

  [[nodiscard]] std::string as_json(const theorems::Problem& problem, const std::vector<Question>& questions) const {
    report::json::Json asked = report::json::Json::object();
    report::json::Json answers;
    for (const Question& question : questions) {
      asked[std::string{question.name}] = question.text;
      if (shows_solution_) answers[std::string{question.name}] = question.answer;
    }
    return report::json::document({{"seed", seed_},
                                   {"difficulty", difficulties.at(level_)},
                                   {"checks", problem.checks},
                                   {"input", problem.input},
                                   {"questions", asked},
                                   {"answers", answers}});
  }

  std::uint32_t seed_ = std::random_device{}() % 100'000;
  std::size_t level_ = 0;
  bool shows_solution_ = false;
};

}  // namespace

Command drill_command() {
  const auto command = std::make_shared<DrillCommand>();
  return {.name = "drill",
          .title = "set a practice problem, and mark the answers",
          .usage = "[FLAGS]",
          .description =
              "Sets a practice problem: predict what FileCheck does with some checks and an input. On a terminal it "
              "marks your answers, and exits with 1 if one is wrong.",
          .example = "whycheck drill --seed 3 --difficulty medium",
          .options = command->options(),
          .takes = Takes::Nothing,
          .run = [command](const CommandLine& line) { return command->run(line); }};
}

}  // namespace cli
