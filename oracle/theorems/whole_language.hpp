#pragma once

#include <cstdint>

#include "oracle/theorems/trial.hpp"

namespace oracle {

/// A case that may use any directive, regex construct, variable, numeric format and flag that bears on the verdict.
/// About one in ten has a typing mistake in it.
[[nodiscard]] Trial any_trial(std::uint32_t seed);

}  // namespace oracle
