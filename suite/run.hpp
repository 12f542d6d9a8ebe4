// Runs a suite through lit, and works out why each failing test failed.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "suite/lit/driver.hpp"
#include "suite/results.hpp"
#include "suite/state.hpp"

namespace suite {

/// The driver must write to `folder`, where each failure then gets a numbered folder for its files.
[[nodiscard]] Results run_suite(const lit::Driver& driver, const RunFolder& folder);

/// Arguments that make lit run just `tests`, or those of them that `filter` matches, whatever else it is told.
[[nodiscard]] std::vector<std::string> arguments_for_only(const std::vector<FailedTest>& tests,
                                                          const std::string& filter);

}  // namespace suite
