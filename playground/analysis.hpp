// What the page shows of one check file and one input. web/types.d.ts has its form.
#pragma once

#include "checks/pair.hpp"
#include "report/json_parts.hpp"

namespace playground {

/// Those of `lint` and, if the checks pass on the input, those of `audit`.
[[nodiscard]] report::json::Json findings_in(const semantics::Source& checks, const semantics::Source& input,
                                             const semantics::Options& options);

/// The verdict, each directive's matches, the reasons and any repair. Throws LimitReached.
[[nodiscard]] report::json::Json analyse(const checks::Pair& pair, semantics::Deadline deadline);

}  // namespace playground
