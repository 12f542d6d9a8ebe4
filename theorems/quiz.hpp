// The questions on a practice problem, and the marking of answers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/pair.hpp"
#include "oracle/explain.hpp"
#include "theorems/drill.hpp"

namespace theorems {

struct Question {
  std::string_view name;
  std::string_view text;
  std::string answer;
  std::string_view help;  ///< The form of an answer. It does not depend on the problem.

  /// Takes the usual ways to say it, such as `failed` for `fail`, or `lines 2 and 4` for `2 4`.
  [[nodiscard]] bool accepts(std::string_view typed) const;
};

struct Quiz {
  explicit Quiz(const Problem& problem);

  checks::Pair pair;
  oracle::Explanation explanation;
  std::vector<Question> questions;
};

}  // namespace theorems
