#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <iostream>
#include <list>
#include <random>

#include "cli/commands/commands.hpp"
#include "cli/drill/answers.hpp"
#include "cli/options/pair_command.hpp"
#include "report/json_parts.hpp"
#include "report/pair/trace.hpp"
#include "semantics/encoding.hpp"
#include "semantics/printable.hpp"
#include "suite/replace_file.hpp"
#include "theorems/quiz.hpp"

namespace cli {
namespace {

using report::Colour;
using report::json::Json;
using semantics::Line;
using theorems::Mark;
using theorems::Question;
using theorems::Quiz;

constexpr std::string_view key_heading = "# The key to: ";

std::string numbered(std::string_view title, const semantics::Source& text, const report::Style& style) {
  std::string listing = "\n" + style.paint(report::Colour::Bold, title) + "\n";
  for (const Line line : ids_between(Line{1}, text.last_line() + 1))
    listing += fmt::format("{}  {}\n", style.paint(report::Colour::Dim, fmt::format("{:4}", line.value())),
                           text.text_of(line));
  return listing;
}

std::string listings_of(const Quiz& quiz, const report::Style& style) {
  return numbered("checks", quiz.pair.draft().saved(), style) + numbered("input", quiz.pair.saved_input(), style) +
         "\n";
}

std::string mark_of(const Question& question, std::string_view typed, const report::Style& style) {
  const Mark mark = question.mark(typed);
  if (mark == Mark::Right) return style.paint(Colour::Green, "right");
  const char* unclear = typed.empty() || typed == "?" ? "not answered" : "not understood";
  return style.paint(Colour::Red, mark == Mark::Wrong ? "wrong" : unclear) + "; the answer is " + question.answer;
}

/// Asks until there is an answer. Nothing if the student stops.
std::optional<std::string> ask(const Question& question, std::size_t number, const report::Style& style) {
  emit(style.wrap(fmt::format("{}. {}", number, question.text), 0));
  while (true) {
    emit("> ");
    std::string line;
    if (!std::getline(std::cin, line)) {
      emit("\n");
      return std::nullopt;
    }
    std::string typed = semantics::lower_case(semantics::trim(line));
    if (typed == "quit" || typed == "q" || typed == "exit") return std::nullopt;
    if (question.mark(typed) != Mark::NotUnderstood) return typed;
    emit(style.wrap(fmt::format("{} `quit` or Ctrl-D stops.", question.help), 0));
  }
}

/// What is piped in, if anything. A script may leave its own input open and silent, so this does not wait for long.
std::string piped_input() {
  constexpr int patience_milliseconds = 1000;
  pollfd waiting{STDIN_FILENO, POLLIN, 0};
  return poll(&waiting, 1, patience_milliseconds) > 0 && (waiting.revents & POLLNVAL) == 0 ? os::read_file("-") : "";
}

class DrillCommand {
 public:
  Options options() {
    using theorems::difficulty_names;
    using theorems::topic_names;
    return {number_option("seed", "N", "which problem (default: a new one each time)", given_seed_),
            choice_option("difficulty", {difficulty_names.begin(), difficulty_names.end()},
                          "how hard it is (default: easy)", [this](std::size_t index) { level_ = index; }),
            choice_option("topic", {topic_names.begin(), topic_names.end()}, "add SAMEs or regexes (default: any)",
                          [this](std::size_t index) { topic_ = index; }),
            switch_option("solution", "show the answers and the trace, and ask nothing", shows_solution_),
            number_option("count", "N", "print a sheet of N problems, without their seed", count_, 1),
            text_option("key", "FILE", "write the sheet's seed and answers there", key_path_),
            text_option("answers", "FILE", "mark the answers in FILE, one to a line; `-` is standard input",
                        answers_path_)};
  }

  [[nodiscard]] int run(const CommandLine& request) {
    constexpr std::uint32_t most_problems = 1000;
    if (count_ > most_problems) throw checks::UserError("a sheet can have at most 1000 problems");
    if (answers_path_ && !given_seed_)
      throw checks::UserError("--answers needs the --seed of the problems", "usage", "The first line of a key has it.");
    // One problem's seed is typed in again, and so is short. A sheet's should be hard to guess.
    seed_ = given_seed_.value_or(std::random_device{}() % (is_sheet() ? 1'000'000'000 : 100'000));
    for (std::uint32_t index = 0; index < count_.value_or(1); ++index)
      quizzes_.emplace_back(
          make_problem(seed_ + index, static_cast<theorems::Difficulty>(level_), static_cast<theorems::Topic>(topic_)));
    if (key_path_) write_key(*key_path_);

    const bool may_be_piped = given_seed_ && !key_path_ && !shows_solution_ && !is_terminal(Stream::In);
    const std::string answers = answers_path_  ? std::string{read_source("answers", *answers_path_).text()}
                                : may_be_piped ? piped_input()
                                               : "";
    if (answers_path_ || !answers.empty()) return mark(answers, request);
    if (is_sheet() && !key_path_ && !given_seed_)
      print(Stream::Error, fmt::format("whycheck: for the key to this sheet, run: {} --key FILE\n", command()));
    if (request.format == Format::Json) {
      emit(report::json::document(is_sheet() ? sheet_fields() : problem_fields()));
      return status::success;
    }
    if (!is_sheet()) emit(command() + "\n");
    if (!is_sheet() && !shows_solution_ && is_terminal(Stream::In) && is_terminal(Stream::Out))
      return converse(quizzes_.front(), request.style());
    emit(sheet(request.style()));
    return status::success;
  }

 private:
  [[nodiscard]] bool is_sheet() const { return count_ || key_path_; }

  [[nodiscard]] std::string command() const {
    return fmt::format("whycheck drill --seed {} --difficulty {}{}{}", seed_, theorems::difficulty_names.at(level_),
                       topic_ == 0 ? "" : fmt::format(" --topic {}", theorems::topic_names.at(topic_)),
                       is_sheet() ? fmt::format(" --count {}", quizzes_.size()) : "");
  }

  [[nodiscard]] std::string label_of(AnswerNumber number) const {
    return is_sheet() ? fmt::format("{}.{}", number.first, number.second) : fmt::format("{}.", number.second);
  }

  /// Calls `visit` with each question and its number.
  void for_each_question(const std::function<void(AnswerNumber, const Question&)>& visit) const {
    std::size_t problem = 0;
    for (const Quiz& quiz : quizzes_) {
      ++problem;
      for (std::size_t index = 0; index < quiz.questions.size(); ++index)
        visit({problem, index + 1}, quiz.questions[index]);
    }
  }

  [[nodiscard]] std::string sheet(const report::Style& style) const {
    std::string text;
    std::size_t problem = 0;
    for (const Quiz& quiz : quizzes_) {
      ++problem;
      if (is_sheet())
        text += fmt::format("{}{}\n", problem == 1 ? "" : "\n",
                            style.paint(Colour::Bold, fmt::format("Problem {}", problem)));
      text += listings_of(quiz, style);
      for (std::size_t index = 0; index < quiz.questions.size(); ++index) {
        text += style.wrap(fmt::format("{} {}", label_of({problem, index + 1}), quiz.questions[index].text), 0);
        if (shows_solution_) text += "   " + style.paint(Colour::Green, quiz.questions[index].answer) + "\n";
      }
      if (shows_solution_) text += "\n" + report::render_trace(quiz.pair, quiz.explanation, style);
    }
    if (shows_solution_) return text;
    return text + (is_sheet() ? "\nWrite one answer to a line, after its number, such as `1.2 none`.\n"
                              : "\nTo have your answers marked, run this on a terminal, or pipe them in, one to a "
                                "line. --solution shows them.\n");
  }

  /// The key is a file of answers too, which get full marks.
  void write_key(const std::string& path) const {
    const std::string heading = fmt::format("{}{}\n", key_heading, command());
    const std::string old = std::filesystem::is_regular_file(path) ? os::read_file(path) : "";
    // A key may be the only record of its sheet's seed.
    if (!old.empty() && !old.starts_with(heading))
      throw checks::UserError(fmt::format("'{}' is {}, so --key will not overwrite it", path,
                                          old.starts_with(key_heading) ? "the key to another sheet" : "not a key"));
    std::string text = heading + "# To mark a file of answers, add: --answers FILE\n";
    for_each_question([&](AnswerNumber number, const Question& question) {
      text += fmt::format("{} {}\n", label_of(number), question.answer);
    });
    suite::replace_file(path, text);
  }

  [[nodiscard]] int mark(const std::string& typed, const CommandLine& request) const {
    if (semantics::is_utf16(typed)) throw checks::UserError("the answers are in UTF-16; save them as UTF-8");
    std::map<AnswerNumber, std::string> answers = read_answers(typed, quizzes_.front().questions.size());
    std::string text;
    Json marks = Json::array();
    std::size_t right = 0;
    for_each_question([&](AnswerNumber number, const Question& question) {
      const auto given = answers.extract(number);
      const std::string answer = given ? given.mapped() : "";
      const Mark mark = question.mark(answer);
      right += mark == Mark::Right ? 1U : 0U;
      text += fmt::format("{} {}{}{}\n", label_of(number), report::abridged(answer), answer.empty() ? "" : ": ",
                          mark_of(question, answer, request.style()));
      marks.push_back({{"problem", number.first},
                       {"question", question.name},
                       {"given", report::json::text_or_null(answer)},
                       {"answer", question.answer},
                       {"understood", mark != Mark::NotUnderstood},
                       {"right", mark == Mark::Right}});
    });
    if (!answers.empty())
      throw checks::UserError(
          fmt::format("`{}` would answer question {}.{}, which was not asked",
                      report::abridged(answers.begin()->second), answers.begin()->first.first,
                      answers.begin()->first.second),
          "usage", "Start each line that is no answer with `#`, and give the same --count as for the sheet.");
    emit(request.format == Format::Json ? report::json::document({{"right", right}, {"marks", marks}})
                                        : fmt::format("{}{} of {} right.\n", text, right, marks.size()));
    return right == marks.size() ? status::success : status::failure;
  }

  [[nodiscard]] static int converse(const Quiz& quiz, const report::Style& style) {
    emit(listings_of(quiz, style) + "For help with a question, type `?`.\n");
    std::size_t answered = 0;
    std::size_t right = 0;
    for (const Question& question : quiz.questions) {
      const std::optional<std::string> typed = ask(question, answered + 1, style);
      if (!typed) break;
      ++answered;
      right += question.mark(*typed) == Mark::Right ? 1U : 0U;
      emit(mark_of(question, *typed, style) + "\n");
    }
    emit(answered == quiz.questions.size() ? fmt::format("\n{} of {} right.\n\n{}", right, answered,
                                                         report::render_trace(quiz.pair, quiz.explanation, style))
                                           : fmt::format("\nStopped, with {} of {} right so far.\n", right, answered));
    return right == answered ? status::success : status::failure;
  }

  [[nodiscard]] Json fields_of(const Quiz& quiz) const {
    Json asked = Json::object();
    Json answers;
    for (const Question& question : quiz.questions) {
      asked[std::string{question.name}] = question.text;
      if (shows_solution_) answers[std::string{question.name}] = question.answer;
    }
    return {{"checks", quiz.pair.draft().saved().text()},
            {"input", quiz.pair.saved_input().text()},
            {"questions", asked},
            {"answers", answers}};
  }

  [[nodiscard]] Json problem_fields() const {
    Json fields{{"seed", seed_}, {"difficulty", theorems::difficulty_names.at(level_)}};
    fields.update(fields_of(quizzes_.front()));
    return fields;
  }

  [[nodiscard]] Json sheet_fields() const {
    return {{"problems", report::json::array_of(quizzes_, [&](const Quiz& quiz) { return fields_of(quiz); })}};
  }

  std::optional<std::uint32_t> given_seed_;
  std::optional<std::uint32_t> count_;
  std::optional<std::string> key_path_;
  std::optional<std::string> answers_path_;
  std::size_t level_ = 0;
  std::size_t topic_ = 0;
  bool shows_solution_ = false;
  std::uint32_t seed_ = 0;
  std::list<Quiz> quizzes_;  ///< An explanation refers to its pair, which must not move.
};

}  // namespace

Command drill_command() {
  const auto command = std::make_shared<DrillCommand>();
  return {.name = "drill",
          .title = "set practice problems, and mark the answers",
          .usage = "[FLAGS]",
          .description =
              "Sets a practice problem: predict what FileCheck does with some checks and an input. It marks answers "
              "that are typed, piped or in a file, and exits with 1 if one is wrong.",
          .example = "whycheck drill --seed 3 --difficulty medium",
          .options = command->options(),
          .takes = Takes::Nothing,
          .run = [command](const CommandLine& line) { return command->run(line); }};
}

}  // namespace cli
