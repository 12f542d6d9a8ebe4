// The audit rules, which need the output that a passing FileCheck call was given.
#pragma once

#include <vector>

#include "checks/rules/audit/passing_call.hpp"

namespace checks::rules {

/// The selected findings. Greedy must pass on the call.
[[nodiscard]] std::vector<Finding> audit(PassingCall& call);

void find_dag_orders(PassingCall& call, std::vector<Finding>& findings);
void find_ambiguous_labels(PassingCall& call, std::vector<Finding>& findings);
void find_not_ranges(PassingCall& call, std::vector<Finding>& findings);
void find_environments(PassingCall& call, std::vector<Finding>& findings);
void find_mid_tokens(PassingCall& call, std::vector<Finding>& findings);
void find_self_matches(PassingCall& call, std::vector<Finding>& findings);
void find_other_functions(PassingCall& call, std::vector<Finding>& findings);
void find_unchecked_functions(PassingCall& call, std::vector<Finding>& findings);

/// Applies the mends in memory, and tells whether the call then passes. The result is Untried if the mends give invalid
/// prefixes, or if a mend's probe cannot be decided.
[[nodiscard]] Woken wake(const std::vector<const Mend*>& mends, const semantics::Source& saved_checks,
                         semantics::Options options, const semantics::Source& input, semantics::Deadline deadline);

}  // namespace checks::rules
