// The rules that need a call's output.
#pragma once

#include <vector>

#include "oracle/audit/subject.hpp"

namespace oracle::audit {

/// The selected findings. Greedy must pass on the subject.
[[nodiscard]] std::vector<Finding> audit(Subject& subject);

void find_dag_orders(Subject& subject, std::vector<Finding>& findings);
void find_ambiguous_labels(Subject& subject, std::vector<Finding>& findings);
void find_not_ranges(Subject& subject, std::vector<Finding>& findings);
void find_environments(Subject& subject, std::vector<Finding>& findings);
void find_mid_tokens(Subject& subject, std::vector<Finding>& findings);

/// Makes the mends in memory, and runs the call with them. It is Untried if that leaves no file that FileCheck accepts.
[[nodiscard]] Woken wake(const std::vector<const Mend*>& mends, const semantics::Source& saved_checks,
                         semantics::Options options, const semantics::Source& input, semantics::Deadline deadline);

}  // namespace oracle::audit
