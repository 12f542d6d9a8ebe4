#pragma once

#include "cli/options/rules.hpp"
#include "suite/run.hpp"

namespace cli {

/// Reviews each test that ran and each file that was given to FileCheck, with the output of the calls on it.
[[nodiscard]] report::FindingsReport audit_suite(const suite::Results& results,
                                                 const checks::rules::Selection& selection,
                                                 std::chrono::duration<double> timeout, std::size_t threads);

}  // namespace cli
