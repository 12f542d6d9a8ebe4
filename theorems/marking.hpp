// Reads a student's answer, which may be in plain words, and marks it.
#pragma once

#include <cstdint>
#include <string_view>

namespace theorems {

enum class Mark : std::uint8_t {
  Right,
  Wrong,
  NotUnderstood,  ///< It may be right, but only a person could tell.
};

/// `answer` is `pass`, `fail`, `yes`, `no`, `none` or a list of line numbers. `typed` may be such as `it doesn't pass`,
/// `yes, if xor takes line 3` or `lines 2 and 4`.
[[nodiscard]] Mark mark_answer(std::string_view typed, std::string_view answer);

}  // namespace theorems
