// Vectorised searches for fixed text: the layer under the prefix scan and every pattern.
#pragma once

#include <cstddef>
#include <string_view>

namespace semantics {

/// The first occurrence at or after `from`, or npos. Time is linear in the text searched.
[[nodiscard]] std::size_t find(std::string_view text, std::string_view needle, std::size_t from = 0);

/// Like find, with ASCII letters equal to their other case. On repetitive text, time can reach the text's length times
/// the needle's.
[[nodiscard]] std::size_t find_ignoring_case(std::string_view text, std::string_view needle, std::size_t from = 0);

[[nodiscard]] bool equal_ignoring_case(std::string_view left, std::string_view right);

/// The first byte that is `one` or `other`, or npos.
[[nodiscard]] std::size_t find_either(std::string_view text, char one, char other);

[[nodiscard]] std::size_t count_byte(std::string_view text, char byte);

}  // namespace semantics
