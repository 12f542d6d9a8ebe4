// Reads a student's answers from a file.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace cli {

/// Which answer is meant: the problem and the question, each from 1.
using AnswerNumber = std::pair<std::size_t, std::size_t>;

/// One answer to a line, in order. A line may start with the question's number, as `2.3`, `Q2.3`, `3.` or `3)`. Empty
/// lines, those that start with `#`, and headings such as `Name:` are skipped.
[[nodiscard]] std::map<AnswerNumber, std::string> read_answers(std::string_view text, std::size_t questions_each);

}  // namespace cli
