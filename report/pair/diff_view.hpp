// Renders a mismatch as a diff between what the checks expect and what the input has.
#pragma once

#include <string>

#include "checks/pair.hpp"
#include "report/pair/text_options.hpp"

namespace report {

/// The edits with their context, unified or side by side.
[[nodiscard]] std::string render_diff(const checks::Pair& pair, const oracle::Diff& diff, const TextOptions& options);

}  // namespace report
