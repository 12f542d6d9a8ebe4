// `audit --must-pass` and `--must-fail`: tries the checks on outputs that are known to be good or bad.
#pragma once

#include <string>
#include <vector>

#include "cli/options/pair_command.hpp"
#include "report/findings/findings.hpp"

namespace cli {

/// In the order given, the good outputs first. Each gets as much time as the request has left. Throws UserError.
[[nodiscard]] std::vector<report::GradedOutput> grade(const PairRequest& request, const std::vector<std::string>& good,
                                                      const std::vector<std::string>& bad);

}  // namespace cli
