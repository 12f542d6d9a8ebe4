// `--format=short`: one line for each error and note, in the form that editors and CI annotations read from compilers.
#pragma once

#include "checks/investigate.hpp"
#include "report/run/run.hpp"

namespace report {

/// Empty if FileCheck passes.
[[nodiscard]] std::string render_short(const checks::Pair& pair, const checks::Investigation& investigation);
[[nodiscard]] std::string render_short(const FindingsReport& report);
/// The calls of each failure must have been rendered in this format.
[[nodiscard]] std::string render_short(const RunReport& report);
[[nodiscard]] std::string render_short(const checks::UserError& error);

}  // namespace report
