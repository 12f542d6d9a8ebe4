// Past these, a check file is refused with a located error. docs/semantics.md states them.
#pragma once

#include <cstddef>

namespace semantics::limits {

constexpr std::size_t nesting = 250;              ///< Parentheses, in a regex or a numeric expression.
constexpr std::size_t regex_size = 1'000'000;     ///< Elements of one regex, with counted repetitions written out.
constexpr std::size_t precision = 1'000'000;      ///< Digits that a format may ask for.
constexpr std::size_t repetition = 255;           ///< FileCheck's own bound on `{m,n}`.
constexpr std::size_t backreferenced_groups = 9;  ///< FileCheck's own bound on same-line uses.

}  // namespace semantics::limits
