// All that the playground shows as the user types.
#pragma once

#include "checks/pair.hpp"
#include "report/json_parts.hpp"

namespace playground {

/// Lint's findings, with their places in the editor.
[[nodiscard]] report::json::Json findings_in(const semantics::Source& checks, const semantics::Options& options);

/// The verdict, each directive's matches, the explanation and any repair. Throws LimitReached.
[[nodiscard]] report::json::Json analyse(const checks::Pair& pair, semantics::Deadline deadline, std::size_t columns);

}  // namespace playground
