// Merges what each FileCheck call of a test needs into hunks of the one file that they all read.
#pragma once

#include "checks/accept/accept.hpp"
#include "checks/accept/plan.hpp"

namespace checks::accept {

struct PlannedCall {
  const Draft& draft;
  Plan plan;
};

struct Merged {
  std::vector<Hunk> hunks;  ///< In the order of the file.
  /// Set if calls that share a check want different things of it, and have no prefixes by which to split it. The hunk
  /// then has what the first of them wants, which may still suit the others.
  std::optional<Line> disputed;
};

/// Throws UserError.
[[nodiscard]] Merged merge(const std::vector<PlannedCall>& calls);

}  // namespace checks::accept
