// `{{.*}}, [[V:.*]], {{.*}}` matches a long line in millions of ways, one for each value of V and each end. A use of V
// usually allows only a few values. So for such a pattern, the use is looked at first.
#pragma once

#include "solver/exact/candidates.hpp"

namespace solver::exact {

/// A pattern in which one capture may take only the texts that a use of it can match.
struct WantedCapture {
  std::vector<semantics::Piece> pieces;  ///< In these, the capture is a use that also defines its variable.
  std::size_t operand = 0;               ///< Its place among the pattern's uses.
  semantics::Choices texts;

  [[nodiscard]] semantics::Pattern pattern_like(semantics::Pattern original) const {
    original.pieces = pieces;
    return original;
  }
};

/// Nothing if the slot's pattern has no such capture, or if its uses allow many texts.
[[nodiscard]] std::optional<WantedCapture> wanted_capture(Workspace& workspace, const Problem& problem, SlotId id,
                                                          const Request& request);

}  // namespace solver::exact
