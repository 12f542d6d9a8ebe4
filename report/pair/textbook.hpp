// Two of the examples of Proposition 12.4.11 hold only on readings that would be doubtful in a real test. A student who
// types one in should hear that this is what it is for.
#pragma once

#include <string_view>

#include "checks/pair.hpp"

namespace report {

/// What the example shows, if the pair has the very directives and input of one of the two. Otherwise empty.
[[nodiscard]] std::string_view point_of_textbook_example(const checks::Pair& pair);

}  // namespace report
