// The size limits that docs/reference.md states, and the exception for a search that reaches a limit. A check file past
// one of the syntax limits is refused with an error that points to the place.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string_view>

namespace semantics {

constexpr std::string_view out_of_time = "the time-out was reached";

/// Thrown to abandon a search, whose answer is then unknown. The message says which limit was reached.
class LimitReached : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace semantics

namespace semantics::limits {

constexpr std::size_t nesting = 250;            ///< Parentheses, in a regex or a numeric expression.
constexpr std::size_t regex_size = 1'000'000;   ///< Elements of one regex, with counted repetitions written out.
constexpr std::size_t precision = 1'000'000;    ///< Digits that a format may ask for.
constexpr std::size_t digits = 100'000;         ///< Digits of a number in arithmetic. More throw LimitReached.
constexpr std::size_t digits_read = 1'000'000;  ///< From variables, in one expression. Past it, LimitReached is thrown.
constexpr std::size_t repetition = 255;         ///< FileCheck's own bound on `{m,n}`.
constexpr std::size_t backreferenced_groups = 9;  ///< FileCheck's own bound on same-line uses.
constexpr std::size_t backreferenced_groups_in_23 = 20;

}  // namespace semantics::limits
