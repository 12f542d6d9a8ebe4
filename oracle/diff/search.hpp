// Finds the likeliest alignment of one section in which the rows keep their order.
#pragma once

#include <set>

#include "oracle/diff/bounds.hpp"

namespace oracle::diff {

struct PlacedRows {
  std::vector<std::optional<Placement>> placements;  ///< One for each row of the section; nothing if it is missing.
  Cost cost = 0;
};

/// A row in `unchangeable` is paired only with a line that it matches.
[[nodiscard]] PlacedRows place_rows(Pairer& pairer, const Section& section, const Bounds& bounds,
                                    const std::set<RowId>& unchangeable = {});

}  // namespace oracle::diff
