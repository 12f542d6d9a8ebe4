// Aligns a pattern with one line, word by word, to find the words that differ.
#pragma once

#include "oracle/diff/word_pattern.hpp"
#include "semantics/deadline.hpp"

namespace oracle {

/// Atoms that the line lacks, and the text that it has in their place. Either side may be empty.
struct Difference {
  std::size_t first_atom = 0;
  std::size_t end_atom = 0;
  semantics::Span actual;
};

/// Offsets are into the line.
struct WordAlignment {
  /// The text that each atom matches. Nothing for an atom that is part of a difference.
  std::vector<std::optional<semantics::Span>> kept;
  std::vector<Difference> differences;  ///< In order. There are none if the pattern matches.
  semantics::Span region;               ///< What stands in place of the whole pattern.
};

/// Text before and after the pattern is no difference, unless an anchor rules it out. A very long line is compared only
/// in part. Throws LimitReached.
[[nodiscard]] WordAlignment align_words(const WordPattern& pattern, std::string_view line,
                                        semantics::Deadline deadline = semantics::no_deadline);

/// What the region of `line` must become for the pattern to match there.
[[nodiscard]] std::string corrected_region(const WordPattern& pattern, const WordAlignment& alignment,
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

/// The share of the longer word that is in a common start or end of the two. 0 if that is under three bytes.
[[nodiscard]] float shared_ends(std::string_view one, std::string_view other);

/// Whether two different words are of one sort, as `16` and `32` are, or `%a` and `%b`, or `vadd.i32` and `vadd.i64`.
[[nodiscard]] bool are_akin(std::string_view one, std::string_view other);

}  // namespace oracle
