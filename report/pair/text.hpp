// The text output of `explain` and `solve`.
#pragma once

#include <string>
#include <vector>

#include "checks/pair.hpp"
#include "report/pair/text_options.hpp"

namespace report {

[[nodiscard]] std::string render_text(const checks::Pair& pair, const checks::Investigation& investigation,
                                      const TextOptions& options);
[[nodiscard]] std::string render_text(const checks::Pair& pair, const solver::Solution& solution,
                                      const std::vector<oracle::Conflict>& conflicts, const TextOptions& options);
}  // namespace report
