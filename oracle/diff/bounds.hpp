// The cost of the best alignment for the rest of a section if variables could hold anything. That can be computed
// exactly, by dynamic programming over rows and lines, and it guides the search that does follow the values
// (search.hpp).
#pragma once

#include "oracle/diff/sections.hpp"

namespace oracle::diff {

/// What the rows since the last paired one allow.
enum class Mode : std::uint8_t {
  Paired,   ///< There are none.
  Chained,  ///< They are missing NEXTs, so any line before the next NEXT is extra.
  Loose,    ///< One of them is a missing plain check, so the next row may be on any later line.
};

/// The mode after `row` has been found missing, and what that costs besides the row itself.
[[nodiscard]] inline std::pair<Mode, Cost> after_missing(const Row& row, Mode mode) {
  const bool stays_chained = mode != Mode::Loose && (row.is_chained() || row.kind == Kind::Same);
  return {stays_chained ? Mode::Chained : Mode::Loose, mode == Mode::Paired ? cost::hunk : 0};
}

/// Lines are given by their index in the section. The cursor is the line of the last paired row.
class Bounds {
 public:
  Bounds(Pairer& pairer, const Outline& outline, const Section& section, const solver::Placements& placements);

  /// The lines from `first` to `last`, both included.
  struct Band {
    std::size_t first = 0;
    std::size_t last = 0;
  };

  /// The lines worth trying for the row.
  [[nodiscard]] Band band_of(RowId row) const { return entry(row).band; }
  /// The least cost of pairing the row with a line of its band.
  [[nodiscard]] Cost pairing(RowId row, std::size_t line) const {
    return entry(row).cells[line - entry(row).band.first].cost;
  }
  /// What that pairing costs beyond `Pairer::pair`, because the row or the line has a match elsewhere.
  [[nodiscard]] Cost surcharge(RowId row, std::size_t line) const {
    return entry(row).cells[line - entry(row).band.first].surcharge;
  }
  [[nodiscard]] Cost missing_cost(RowId row) const { return pairer_.missing_cost(row) + entry(row).leaving; }
  /// The least cost of the rows from `row` on.
  [[nodiscard]] Cost rest(RowId row, std::size_t cursor, Mode mode) const;
  /// The cost of the lines that lie between the cursor and the row's line.
  [[nodiscard]] Cost gap(const Row& row, Mode mode, std::size_t cursor, std::size_t line) const;

  /// False if the section is so large that some lines were not tried for a row.
  bool is_exhaustive = true;

 private:
  struct Cell {
    Cost cost = cost::impossible;
    Cost surcharge = 0;  ///< The part of `cost` that is due to matches elsewhere.
    std::size_t end_line = 0;
    std::optional<Offset> end;  ///< Of the row's match on this line, if it has one.
    bool may_share = false;     ///< The row also matches after the previous row on this line.
    std::array<Cost, 3> rest{};
  };
  struct Entry {
    Band band;
    std::vector<Cell> cells;
    Cost leaving = 0;  ///< Added if the row is not paired with a line that it matches.
  };

  [[nodiscard]] const Entry& entry(RowId row) const { return entries_[row - first_]; }
  void fill_pairings(RowId row);
  void weigh_matches_elsewhere();
  [[nodiscard]] Cost straying_from(std::size_t cursor) const;
  void fill_rest(RowId id);

  Pairer& pairer_;
  const Outline& outline_;
  const Section& section_;
  RowId first_;
  std::vector<Entry> entries_;
  std::vector<bool> is_in_body_;         ///< For each line: it is in a function, and is not its first line.
  std::vector<std::size_t> signatures_;  ///< For each line, how many functions start up to it, if straying is to cost.
};

/// The index of the section's line that holds `offset`, or else of the last line before it.
[[nodiscard]] std::size_t line_index(const Section& section, Offset offset);

/// The index of the row's own line, if that is known and is in the section.
[[nodiscard]] std::optional<std::size_t> own_line_index(const Pairer& pairer, const Section& section, RowId row);

}  // namespace oracle::diff
