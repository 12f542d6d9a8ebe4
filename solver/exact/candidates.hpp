// Searches the input for the matches that each slot of a problem could take. Slots are filled in the order in which
// values flow, so a use is only searched for with the values that its definition's candidates capture.
#pragma once

#include <optional>
#include <vector>

#include "solver/exact/build_problem.hpp"

namespace solver::exact {

struct Request {
  /// For each free slot, what each of its uses reads; nothing for a use that is a wildcard.
  const Table<SlotId, std::vector<std::optional<Inputs>>>& inputs;
  const Placements* placements;
  Detail detail;
  std::size_t budget;
};

/// Fills in the candidates, the flows and the known matches of NOTs. It may stop at a slot that has no candidate.
void list_candidates(Workspace& workspace, Problem& problem, const Request& request);

}  // namespace solver::exact
