// Cuts the checks and the input into sections, one for each function, which are then aligned separately. A section
// starts at a heading: a label, or a plain check of a function's first line.
#pragma once

#include "oracle/diff/pairing.hpp"

namespace oracle::diff {

struct Section {
  RowId first;
  RowId end;
  bool has_heading = false;  ///< Row `first` is paired with `lines.front()`. Only the first section has none.
  /// The lines that its rows may be paired with, in order. The first and the last may be parts of lines.
  std::vector<Span> lines;
  Offset text_end;                                    ///< Where the next section starts.
  const outputs::FunctionExtent* function = nullptr;  ///< The one that the heading names.
  /// If the whole section is out of order in the input, its last line, and the line that it belongs after.
  std::optional<std::pair<Line, Line>> moved;

  [[nodiscard]] auto rows() const { return ids_between(first, end); }
};

/// The checks of a function that the output no longer defines.
struct GoneFunction {
  RowId first;
  RowId end;
  std::string name;
};

struct Outline {
  std::vector<Section> sections;  ///< In the order of the check file.
  std::vector<GoneFunction> gone;

  [[nodiscard]] const GoneFunction* gone_function_of(RowId row) const;
};

/// `placements` are the solver's, in which the directives of each conflict have no match.
[[nodiscard]] Outline outline_of(Pairer& pairer, const solver::Placements& placements);

}  // namespace oracle::diff
