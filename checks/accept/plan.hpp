// What one FileCheck call needs changed in the check file, so that the checks follow its output.
#pragma once

#include <set>

#include "checks/accept/layout.hpp"
#include "checks/causes/change.hpp"
#include "checks/strength/witness.hpp"

namespace checks::accept {

struct PlannedAmendment {
  Amendment amendment;
  std::size_t group = 0;  ///< Amendments of one group make sense only together, as a new capture and its uses do.
  std::vector<causes::ChangePtr> changes;
  std::set<Concession> concessions;
  std::vector<std::string> instead;  ///< As in Item.
};

struct Plan {
  std::vector<PlannedAmendment> amendments;  ///< None if the call passes.
  std::set<Line> output_lines;               ///< The lines of the output that the checks are meant to match.
  std::shared_ptr<const oracle::OldOutput> old_output;
  std::optional<std::vector<Witness>> witnesses;  ///< As in Tried.
};

/// Throws UserError if no edit makes the call pass, and LimitReached.
[[nodiscard]] Plan plan_for(const Pair& pair, semantics::Deadline deadline);

/// What the output was like while the checks held, as far as they tell. Throws as `plan_for` does.
[[nodiscard]] oracle::OldOutput old_output_for(const Pair& pair, semantics::Deadline deadline);

}  // namespace checks::accept
