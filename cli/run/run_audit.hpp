// `whycheck run --audit`: applies the lint and audit rules to a suite that has just run.
#pragma once

#include "cli/options/rules.hpp"
#include "suite/run.hpp"

namespace cli {

/// Applies the rules to each test that ran and each check file that FileCheck was given, using the recorded input of
/// the calls that read it.
[[nodiscard]] report::FindingsReport audit_suite(const suite::Results& results,
                                                 const checks::rules::Selection& selection,
                                                 std::chrono::duration<double> timeout, std::size_t threads);

}  // namespace cli
