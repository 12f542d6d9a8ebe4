// Turns arbitrary bytes from a user's files into text that is safe to print: valid UTF-8, on one line, with nothing
// invisible.
#pragma once

#include <string>
#include <string_view>

namespace semantics {

/// Escapes control codes, invalid UTF-8, and characters that are invisible or pass for ASCII.
[[nodiscard]] std::string printable(std::string_view bytes);

}  // namespace semantics
