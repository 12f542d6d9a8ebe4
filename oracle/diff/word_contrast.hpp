// Turns an alignment of words into the texts and spans that a diff shows.
#pragma once

#include "oracle/diff/word_alignment.hpp"

namespace oracle {

/// What the region of `line` must become for the pattern to match there.
[[nodiscard]] std::string corrected_region(const WordPattern& pattern, const WordAlignment& alignment,
                                           std::string_view line);

/// The text on either side of `region` was there all along, unless it has words that have moved out of it. Then the
/// region takes that side in. `corrected` is what the region was.
[[nodiscard]] semantics::Span with_moved_words(semantics::Span region, std::string_view corrected,
                                               std::string_view line);

/// A difference as two spans: one of the expected text, and one of the line.
struct WordChange {
  semantics::Span expected;
  semantics::Span actual;
};

/// The spans on one side of `changes` that are not empty, as in `spans_of(changes, &WordChange::actual)`.
[[nodiscard]] std::vector<semantics::Span> spans_of(std::span<const WordChange> changes,
                                                    semantics::Span WordChange::* side);

/// The expected side of a changed line.
struct Contrast {
  /// The check's own words, with the values of its variables filled in. SAMEs that the line meets are left out.
  std::string expected;
  std::vector<WordChange> changes;
  std::vector<std::size_t> parts;  ///< The directives of the pattern that the line fails.
};

[[nodiscard]] Contrast contrast(const WordPattern& pattern, const WordAlignment& alignment, std::string_view line);

}  // namespace oracle
