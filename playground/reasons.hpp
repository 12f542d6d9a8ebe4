// Why FileCheck fails, as data for the page to lay out. web/types.d.ts has its form.
#pragma once

#include "checks/investigate.hpp"
#include "report/json_parts.hpp"

namespace playground {

[[nodiscard]] report::json::Json reasons_for(const checks::Pair& pair, const checks::Investigation& investigation);

}  // namespace playground
