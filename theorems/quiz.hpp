// The questions on a practice problem, and the marking of answers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/pair.hpp"
#include "oracle/explain.hpp"
#include "theorems/drill.hpp"
#include "theorems/marking.hpp"

namespace theorems {

struct Question {
  std::string_view name;
  std::string text;
  std::string answer;
  std::string_view help;  ///< The form of an answer. It does not depend on the problem.

  [[nodiscard]] Mark mark(std::string_view typed) const;
};

struct Quiz {
  explicit Quiz(const Problem& problem);

  checks::Pair pair;
  oracle::Explanation explanation;
  std::vector<Question> questions;
};

}  // namespace theorems
