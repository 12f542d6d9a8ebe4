// What became of each row: the line that it is paired with and how that line differs, or that it is missing.
#pragma once

#include "oracle/diff/sections.hpp"
#include "oracle/diff/word_alignment.hpp"

namespace oracle::diff {

struct AlignedRow {
  std::optional<Placement> placement;  ///< Nothing if the row is missing.
  std::vector<Span> spans;             ///< The text that stands for each of its steps.
  /// For a row that is missing or changed: its pattern, with the values that the rows above it give.
  WordPattern pattern;
  std::optional<WordAlignment> change;  ///< Offsets are from the start of the placement's range.
  std::vector<Binding> inferred;        ///< The values that its line supplies for missing definitions.

  [[nodiscard]] bool is_in_order() const { return placement && !placement->is_moved; }
  [[nodiscard]] Span span() const { return spans.front().hull(spans.back()); }
};

struct Alignment {
  Outline outline;
  Table<RowId, AlignedRow> rows;
  std::size_t sections_aligned = 0;  ///< Fewer than all if the time ran out.
  bool is_exhaustive = true;
};

/// A line in a run of NEXTs that no row is paired with, and the row that it comes before.
struct ExtraLine {
  Span line;
  RowId before;
};

/// In input order.
[[nodiscard]] std::vector<ExtraLine> extra_lines(const Pairer& pairer, const Alignment& alignment,
                                                 const Section& section);

/// Afterwards, `pairer.values` holds the values of the alignment.
[[nodiscard]] Alignment align_rows(Pairer& pairer, const solver::Solution& solution);

}  // namespace oracle::diff
