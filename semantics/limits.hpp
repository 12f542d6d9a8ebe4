// Past these, a check file is refused with a located error. docs/limits.md states them.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string_view>

namespace semantics {

constexpr std::string_view out_of_time = "the time-out was reached";

/// Ends a search whose answer is then unknown. Its text says why.
class LimitReached : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace semantics

namespace semantics::limits {

constexpr std::size_t nesting = 250;           ///< Parentheses, in a regex or a numeric expression.
constexpr std::size_t regex_size = 1'000'000;  ///< Elements of one regex, with counted repetitions written out.
constexpr std::size_t precision = 1'000'000;   ///< Digits that a format may ask for.
constexpr std::size_t digits = 100'000;        ///< Of a number that is computed with. Past it, LimitReached is thrown.
constexpr std::size_t repetition = 255;        ///< FileCheck's own bound on `{m,n}`.
constexpr std::size_t backreferenced_groups = 9;  ///< FileCheck's own bound on same-line uses.

}  // namespace semantics::limits
