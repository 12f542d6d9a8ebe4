// Where the names and numbers of a compiler's output begin and end.
#pragma once

#include <string_view>

#include "semantics/text.hpp"

namespace oracle::audit {

/// Whether `at` lies inside a word. A dot between two parts of a name is inside it, as in `%ret.addr`.
[[nodiscard]] constexpr bool is_inside_word(std::string_view text, semantics::Offset at) {
  const auto is_word_at = [&](std::size_t index) { return index < text.size() && semantics::is_word(text[index]); };
  const std::size_t right = at.value();
  return is_word_at(right - 1) && (is_word_at(right) || (is_word_at(right + 1) && text[right] == '.'));
}

/// The word that has the byte before `at`, with its sigil.
[[nodiscard]] constexpr semantics::Span word_before(std::string_view text, semantics::Offset at) {
  semantics::Span word{at - 1, at};
  while (is_inside_word(text, word.end) || (text[word.end.value() - 1] == '.' && is_inside_word(text, word.end - 1)))
    ++word.end;
  while (word.begin.value() > 0 &&
         (semantics::is_word(text[word.begin.value() - 1]) || text[word.begin.value() - 1] == '.'))
    word.begin = word.begin - 1;
  if (word.begin.value() > 0 && std::string_view{"%@$#!"}.find(text[word.begin.value() - 1]) != std::string_view::npos)
    word.begin = word.begin - 1;
  return word;
}

}  // namespace oracle::audit
