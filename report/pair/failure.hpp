// Renders one cause of a pitfall, or one conflict of a mismatch, as about a screen of text.
#pragma once

#include <string>

#include "checks/pair.hpp"
#include "oracle/explain.hpp"
#include "report/style.hpp"

namespace report {

[[nodiscard]] std::string render_cause(const checks::Pair& pair, const oracle::Cause& cause, const Style& style);
[[nodiscard]] std::string render_conflict(const checks::Pair& pair, const oracle::Conflict& conflict,
                                          const Style& style);

}  // namespace report
