// New checks are tried before they are written.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "checks/edit/gate.hpp"
#include "checks/generate/rewrite.hpp"

namespace checks::generate {

struct Verified {
  ApprovedText text;
  /// The functions that were not asked for, and whose checks failed in the old test too. They were left out of the
  /// trial.
  std::set<std::string> still_failing;
};

/// Throws UserError unless the new text passes the gate, and the audit has no finding on a generated line. `first` is
/// the first rewrite of `original`, which says what may go. `last` is the same, or the result of a later round.
[[nodiscard]] Verified verify(const semantics::Source& original, const Rewritten& first, const Rewritten& last,
                              const std::vector<MadeCall>& calls, const Options& asked);

}  // namespace checks::generate
