// How nearly a line matches a pattern, and what the line would be if it did.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "oracle/diff/word_diff.hpp"
#include "semantics/edit_distance.hpp"
#include "semantics/pattern.hpp"

namespace oracle {

/// For each piece of a pattern, the text that it must have, if that is known.
using PieceTexts = std::vector<std::optional<std::string>>;

/// From one entry for each use.
[[nodiscard]] PieceTexts by_piece(const semantics::Pattern& pattern, std::span<const std::optional<std::string>> uses);

/// Offsets are into the line.
struct Alignment {
  std::size_t cost = 0;    ///< Of the bytes to change, add or remove.
  semantics::Span region;  ///< What stands in place of the pattern, in whole words.
  std::vector<semantics::Span> pieces;
};

/// Text that a pattern matches.
struct Sample {
  std::string text;
  std::string shown;  ///< The same, but with each regex that had to be made up left as it is written.
  std::vector<std::string> pieces;
  std::vector<bool> made_up;
};

/// A pattern with its known texts filled in, and each regex loosened to bytes and runs of bytes.
class FuzzyPattern {
 public:
  FuzzyPattern(const semantics::Pattern& pattern, PieceTexts texts);

  /// Text before and after the match costs nothing, unless an anchor rules it out.
  [[nodiscard]] Alignment align(std::string_view line) const;

  /// From 0 for a match, up to 1 for the least like line that is still recognisably the one meant.
  [[nodiscard]] double unlikeness(std::string_view line) const;
  /// The same, but much quicker and less exact.
  [[nodiscard]] double rough_unlikeness(std::string_view line);

  /// Each regex keeps the text that `alignment` gives it in `line`, where it can.
  [[nodiscard]] Sample sample(std::string_view line = {}, const Alignment& alignment = {}) const;

 private:
  struct Element {
    semantics::ByteSet bytes;
    bool repeats = false;
    std::size_t piece = 0;
  };

  void add_text(std::string_view text, std::size_t piece);
  void add_node(const semantics::RegexNode& node, const semantics::Regex& regex, std::size_t piece);
  [[nodiscard]] std::vector<std::uint32_t> cost_table(std::string_view line) const;
  [[nodiscard]] semantics::Span to_whole_words(semantics::Span region, const std::vector<bool>& wrong,
                                               std::string_view line) const;
  [[nodiscard]] double scaled(std::size_t cost) const;

  const semantics::Pattern* pattern_;
  PieceTexts texts_;
  std::vector<Element> elements_;
  std::string skeleton_;  ///< The bytes that it asks for outright.
  std::optional<semantics::EditDistance> skeleton_distance_;
  bool from_line_start_ = false;
  bool to_line_end_ = false;
};

/// A line, set against what the pattern would have it be.
struct Likeness {
  semantics::Span text;  ///< A line of the input, or the part of one that is in range.
  double unlikeness = 0;
  std::string expected;
  WordDiff words;  ///< Empty if the line is nothing like the pattern.
};

[[nodiscard]] Likeness liken(const FuzzyPattern& fuzzy, std::string_view input, semantics::Span text);

/// The line in `range` that is most like the fuzzy, if any is recognisably so.
[[nodiscard]] std::optional<Likeness> nearest_line(FuzzyPattern& fuzzy, std::string_view input, semantics::Span range);

}  // namespace oracle
