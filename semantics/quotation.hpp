// Quotes a piece of a user's text in a message.
#pragma once

#include <string>
#include <string_view>

#include "semantics/text.hpp"

namespace semantics {

/// `text` between two `mark`s, for a message. Past `longest` bytes it is cut, between characters, and ends in "...".
[[nodiscard]] inline std::string quotation(std::string_view text, char mark = '`', std::size_t longest = 70) {
  std::size_t end = std::min(text.size(), longest);
  while (end > 0 && end < text.size() && continues_character(text[end])) --end;
  return std::string{mark}.append(text.substr(0, end)).append(end < text.size() ? "..." : "") + mark;
}

}  // namespace semantics
