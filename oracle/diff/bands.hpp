// Limits the lines that are tried for each row of a long section, so that time grows with its length and not with the
// square of it.
#pragma once

#include "oracle/diff/bounds.hpp"

namespace oracle::diff {

struct Bands {
  std::vector<Bounds::Band> each;  ///< For each row from `first` on. Neither end ever falls from one row to the next.
  bool is_exhaustive = true;
};

[[nodiscard]] Bands bands_of(Pairer& pairer, const Section& section, RowId first, const solver::Placements& placements);

}  // namespace oracle::diff
