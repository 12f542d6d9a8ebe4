// Rewrites checks to follow an output that has changed, as their author would have.
//
// For each call, the diff's alignment is turned into a list of items (arrange.hpp), whose patterns are written
// (variables.hpp), tried (trial.hpp) and strengthened (climb.hpp). The calls' plans are then merged (merge.hpp) into
// hunks, which the user can accept one by one.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "checks/accept/concession.hpp"
#include "checks/causes/change.hpp"
#include "checks/edit/gate.hpp"
#include "semantics/splice.hpp"

namespace checks::accept {

/// Edits of a check file that make sense only together.
struct Hunk {
  semantics::Line line;  ///< The first line of the old file that it touches.
  std::vector<semantics::Splice> splices;
  std::set<semantics::Line> replaced;
  std::set<std::string> prefixes;  ///< Those of the old checks that it edits, or adds a line to.
  std::vector<causes::ChangePtr> changes;
  std::set<Concession> concessions;
  std::vector<Witness> witnesses;    ///< What the new checks let through, and the old ones did not.
  std::vector<std::string> instead;  ///< The first lines that the output has in place of a check that is given up.
};

struct Proposal {
  std::vector<Hunk> hunks;    ///< In the order of the file.
  std::vector<Reader> calls;  ///< With what the gate is to hold the hunks to.
};

/// The hunks that together make every call pass. There are none if the calls pass already. A
/// call without an output is only parsed. Throws UserError if there are no such hunks, and LimitReached.
[[nodiscard]] Proposal propose(const semantics::Source& test, std::vector<Reader> calls, semantics::Deadline deadline);

[[nodiscard]] std::string with_hunks(std::string_view test, const std::vector<const Hunk*>& hunks);

/// Takes the hunks for which `is_accepted` is true through the gate. The calls must pass once the others are applied
/// too, so that what still fails is only what was not accepted. Throws UserError and LimitReached.
[[nodiscard]] ApprovedText approve(const semantics::Source& test, const Proposal& proposal,
                                   std::span<const Reader> elsewhere, const std::vector<bool>& is_accepted,
                                   semantics::Deadline deadline);

}  // namespace checks::accept
