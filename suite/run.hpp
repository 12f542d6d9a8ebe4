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

[[nodiscard]] std::vector<std::string> names_of(const std::vector<FailedTest>& tests);

}  // namespace suite
