// The one definition of a word in compiler output. A word is a run of letters, digits, underscores and non-ASCII bytes,
// with the dots inside it and the sigil in front of it: `%ret.addr`, `@llvm.memcpy.p0`, `!12`, `vadd.i32`. The sign of
// an exponent is inside its number, as in `1.0e+00`.
#pragma once

#include <string_view>

#include "semantics/text.hpp"

namespace outputs {

[[nodiscard]] constexpr bool is_word_byte(char c) { return semantics::is_word(c) || semantics::byte_of(c) >= 0x80; }
[[nodiscard]] constexpr bool is_sigil(char c) { return c == '%' || c == '@' || c == '$' || c == '#' || c == '!'; }

/// Whether a token is a word, and not punctuation or a blank.
[[nodiscard]] constexpr bool has_word_byte(std::string_view token) { return std::ranges::any_of(token, is_word_byte); }

/// Whether the bytes on both sides of `at` belong to one word.
[[nodiscard]] constexpr bool is_inside_word(std::string_view text, semantics::Offset at) {
  const std::size_t right = at.value();
  if (right == 0 || right >= text.size()) return false;
  const auto is_word_at = [&](std::size_t index) { return index < text.size() && is_word_byte(text[index]); };
  const auto is_exponent_sign = [&](std::size_t sign) {
    return (text[sign] == '+' || text[sign] == '-') && sign > 1 && semantics::to_lower(text[sign - 1]) == 'e' &&
           semantics::is_digit(text[sign - 2]) && sign + 1 < text.size() && semantics::is_digit(text[sign + 1]);
  };
  if (is_exponent_sign(right) || is_exponent_sign(right - 1)) return true;
  if (text[right] == '.') return (is_word_at(right - 1) || is_sigil(text[right - 1])) && is_word_at(right + 1);
  if (text[right - 1] == '.')
    return is_word_at(right) && right > 1 && (is_word_at(right - 2) || is_sigil(text[right - 2]));
  return is_word_at(right) && (is_word_at(right - 1) || is_sigil(text[right - 1]));
}

/// 1 if the byte at `at` opens a bracket, -1 if it closes one, and else 0. The `>` of `->` closes none.
[[nodiscard]] constexpr int nesting_at(std::string_view text, semantics::Offset at) {
  const char c = text[at.value()];
  if (c == '(' || c == '[' || c == '{' || c == '<') return 1;
  return c == ')' || c == ']' || c == '}' || (c == '>' && !text.substr(0, at.value()).ends_with('-')) ? -1 : 0;
}

/// The word that holds the byte at `at`, or just that byte if it is in none.
[[nodiscard]] constexpr semantics::Span word_at(std::string_view text, semantics::Offset at) {
  semantics::Span word{at, at + 1};
  while (is_inside_word(text, word.begin)) word.begin = word.begin - 1;
  while (is_inside_word(text, word.end)) ++word.end;
  return word;
}

}  // namespace outputs
