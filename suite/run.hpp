// Runs a suite through lit, and works out why each failing test failed.
#pragma once

#include "suite/lit/driver.hpp"
#include "suite/results.hpp"

namespace suite {

/// Throws UserError or lit::Interrupted.
[[nodiscard]] Results run_suite(const lit::Driver& driver);

}  // namespace suite
