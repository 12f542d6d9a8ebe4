// `whycheck run --audit`: applies the lint and audit rules to a suite that has just run.
#pragma once

#include "cli/options/rules.hpp"
#include "cli/options/scope.hpp"
#include "suite/run.hpp"

namespace cli {

struct AuditSettings {
  std::chrono::duration<double> timeout;  ///< For each call.
  std::size_t threads = 1;
  bool mends = false;  ///< Write the mends with which every RUN line still passes.
};

/// Applies the rules to each test that ran and each check file that FileCheck was given, using the recorded input of
/// the calls that read it. `scope` must have been prepared.
[[nodiscard]] report::FindingsReport audit_suite(const suite::Results& results, RuleOptions& rules, ScopeOptions& scope,
                                                 const AuditSettings& settings);

}  // namespace cli
