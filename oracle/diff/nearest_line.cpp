#include "oracle/diff/nearest_line.hpp"

#include "oracle/diff/resemblance.hpp"
#include "oracle/diff/word_contrast.hpp"

namespace oracle {

using semantics::Offset;
using semantics::Span;

Likeness liken(const WordPattern& pattern, std::string_view input, Span text) {
  const std::string_view line = slice(input, text);
  Likeness alike{text, resemblance(PatternWords{pattern}, LineWords{line}), pattern.shown(), {}};
  if (alike.resemblance < likeness::recognisable) return alike;
  Contrast sides = contrast(pattern, align_words(pattern, line), line);
  return {text, alike.resemblance, std::move(sides.expected), std::move(sides.changes)};
}

std::optional<Likeness> nearest_line(const WordPattern& pattern, std::string_view input, Span range) {
  constexpr std::size_t most_bytes_read = 1U << 16U;
  const PatternWords words{pattern};
  std::optional<Span> best;
  Permille most = 0;
  const std::size_t stop = std::min(range.end, range.begin + most_bytes_read).value();
  for (std::size_t begin = range.begin.value(), end = 0; begin < stop; begin = end + 1) {
    end = std::min(input.find('\n', begin), range.end.value());
    const Permille alike = resemblance(words, LineWords{input.substr(begin, end - begin)});
    if (alike < likeness::recognisable || alike <= most) continue;
    most = alike;
    best = {Offset{begin}, Offset{end}};
  }
  return best ? std::optional{liken(pattern, input, *best)} : std::nullopt;
}

}  // namespace oracle
