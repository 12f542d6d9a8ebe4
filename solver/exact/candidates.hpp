#pragma once

#include <optional>
#include <vector>

#include "solver/exact/pose.hpp"

namespace solver::exact {

struct Request {
  /// For each use of each free slot; nothing for a wildcard.
  const Table<SlotId, std::vector<std::optional<Inputs>>>& inputs;
  const Placements* placements;
  Detail detail;
  std::size_t budget;
};

/// Fills in the candidates, the flows and the known matches of NOTs. It may stop at a slot that has no candidate.
void list_candidates(Workspace& workspace, Problem& problem, const Request& request);

}  // namespace solver::exact
