// Sets one pattern against the line that it was meant to match, for conflicts, which have no diff around them.
#pragma once

#include "oracle/diff/word_alignment.hpp"
#include "oracle/diff/word_contrast.hpp"

namespace oracle {

struct Likeness {
  semantics::Span text;  ///< A line of the input, or the part of one that is in range.
  Permille resemblance = 0;
  std::string expected;
  std::vector<WordChange> words;  ///< Empty if the line is nothing like the pattern.
};

[[nodiscard]] Likeness liken(const WordPattern& pattern, std::string_view input, semantics::Span text);

/// The line in `range` that is most like the pattern, if any is recognisably so.
[[nodiscard]] std::optional<Likeness> nearest_line(const WordPattern& pattern, std::string_view input,
                                                   semantics::Span range);

}  // namespace oracle
