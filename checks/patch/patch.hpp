// The audit of a change to a test: the rules weakened and lost-test.
#pragma once

#include <functional>

#include "checks/rules/apply_rules.hpp"
#include "checks/strength/witness.hpp"

namespace checks::patch {

struct Patch {
  const semantics::Source& before;
  const semantics::Source& after;
  std::function<std::string(const Witness&)> describe;
};

/// As `rules::apply_rules` on the new file, and with what the change has lost.
[[nodiscard]] rules::FileFindings audit(const Patch& patch, const std::vector<rules::SeenCall>& calls,
                                        const rules::Selection& selection, std::chrono::duration<double> timeout);

}  // namespace checks::patch
