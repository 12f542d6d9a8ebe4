#include "cli/drill/answers.hpp"

#include <charconv>
#include <optional>

#include "semantics/lines.hpp"
#include "semantics/text.hpp"

namespace cli {
namespace {

std::optional<std::size_t> take_number(std::string_view& text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{}) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

/// Takes a question's number off `line`. A bare `3.` is an answer, so something must follow it.
std::optional<AnswerNumber> take_label(std::string_view& line, std::size_t problem,
                                       const std::map<AnswerNumber, std::string>& answers) {
  std::string_view rest = line;
  for (const char* lead : {"(", "Question ", "question ", "Q", "q"}) semantics::consume(rest, lead);
  const std::optional<std::size_t> first = take_number(rest);
  if (!first || (!semantics::consume(rest, ".") && !semantics::consume(rest, ")"))) return std::nullopt;
  const std::optional<std::size_t> second = take_number(rest);
  if (!second && rest.empty()) return std::nullopt;
  line = rest.substr(std::min(rest.find_first_not_of(".:) \t"), rest.size()));
  if (second) return AnswerNumber{*first, *second};
  // A number that comes again starts the next problem.
  return AnswerNumber{problem + answers.count({problem, *first}), *first};
}

/// The number in a heading such as `Problem 2`.
std::optional<std::size_t> problem_headed_by(std::string_view line) {
  const std::string lower = semantics::lower_case(line);
  std::string_view rest = lower;
  if (!semantics::consume(rest, "problem ")) return std::nullopt;
  const std::optional<std::size_t> number = take_number(rest);
  return rest.size() <= 1 ? number : std::nullopt;
}

bool is_remark(std::string_view line) {
  return line.empty() ||
         semantics::starts_with_any(semantics::lower_case(line), {"#", "name:", "student:", "class:", "date:"});
}

}  // namespace

std::map<AnswerNumber, std::string> read_answers(std::string_view text, std::size_t questions_each) {
  semantics::consume(text, semantics::byte_order_mark);
  std::map<AnswerNumber, std::string> answers;
  std::size_t problem = 1;
  AnswerNumber next{1, 1};
  for (std::string_view line : semantics::lines_of(text)) {
    line = semantics::trim(line.substr(0, line.find('\r')));
    if (is_remark(line)) continue;
    if (const std::optional<std::size_t> heading = problem_headed_by(line)) {
      problem = *heading;
      next = {problem, 1};
      continue;
    }
    const AnswerNumber number = take_label(line, problem, answers).value_or(next);
    problem = number.first;
    next = number;
    // The answer may follow on the next line.
    if (line.empty()) continue;
    answers[number] = line;
    next = number.second >= questions_each ? AnswerNumber{number.first + 1, 1}
                                           : AnswerNumber{number.first, number.second + 1};
  }
  return answers;
}

}  // namespace cli
