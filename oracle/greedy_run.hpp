// Runs FileCheck's greedy algorithm, and collects its matches and errors as data instead of printing them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "greedy/trace.hpp"
#include "semantics/assignment.hpp"
#include "semantics/check_file.hpp"
#include "semantics/deadline.hpp"

namespace oracle {

struct GreedyError {
  greedy::Step step;
  std::string message;  ///< As FileCheck words it.
};

/// What is kept of a run of Algorithm 12.4.4.
struct GreedyRun {
  bool passed = false;
  semantics::Assignment matches;  ///< Up to the first error of each block, and including one on the wrong line.
  /// The range of each directive's first search. Nothing if FileCheck never searched for the directive.
  semantics::Table<semantics::DirectiveId, std::optional<semantics::Span>> ranges;
  std::vector<GreedyError> errors;
  /// The DAGs that searched again with a value from a match that they had discarded.
  std::vector<semantics::DirectiveId> misled;
};

/// Throws LimitReached.
[[nodiscard]] GreedyRun run_greedy(const semantics::CheckFile& file, std::string_view input,
                                   semantics::Deadline deadline = semantics::no_deadline);

}  // namespace oracle
