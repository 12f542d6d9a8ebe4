// Parses POSIX bracket expressions, such as `[^a-z[:digit:]]`, into sets of bytes.
#pragma once

#include <string_view>

#include "semantics/regex/regex.hpp"

namespace semantics {

/// Reads a bracket expression from just after its `[` to just after its `]`. Throws RegexError.
[[nodiscard]] ByteSet parse_bracket(std::string_view& rest, bool ignore_case);

/// Adds the other case of each ASCII letter.
[[nodiscard]] ByteSet with_both_cases(ByteSet bytes);

}  // namespace semantics
