// Aligns a pattern with one line, word by word, to find the words that differ.
#pragma once

#include "oracle/diff/costs.hpp"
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

/// The share of the longer word that is in a common start or end of the two. 0 if that is under three bytes.
[[nodiscard]] Permille shared_ends(std::string_view one, std::string_view other);

/// A word up to its first digit.
[[nodiscard]] std::string_view stem_of(std::string_view word);

/// Whether two different words are of one sort, as `16` and `32` are, or `%a` and `%b`, or `vadd.i32` and `vadd.i64`.
[[nodiscard]] bool are_akin(std::string_view one, std::string_view other);

}  // namespace oracle
