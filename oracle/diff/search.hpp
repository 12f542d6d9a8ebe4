// Finds the likeliest story of one section in which the rows keep their order.
#pragma once

#include "oracle/diff/bounds.hpp"

namespace oracle::diff {

/// The placement of each row of the section. A row that is missing has none. Throws LimitReached.
[[nodiscard]] std::vector<std::optional<Placement>> place_rows(Pairer& pairer, const Section& section,
                                                               const Bounds& bounds);

}  // namespace oracle::diff
