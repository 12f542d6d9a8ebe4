// The named examples, built into the program so that they run from anywhere.
#pragma once

#include <span>
#include <string_view>

namespace cases {

struct Case {
  std::string_view name;
  std::string_view check;  ///< Its first line is a comment that sums it up, and its second says what to expect.
  std::string_view input;
};

[[nodiscard]] std::span<const Case> all();

}  // namespace cases
