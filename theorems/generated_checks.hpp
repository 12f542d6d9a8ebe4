#pragma once

#include "theorems/theorems.hpp"

namespace theorems {

/// Theorem 12.4.14, on small functions and changes to them. With a hypothesis dropped, the checks come from the
/// lesson's generator instead of ours.
[[nodiscard]] Experiment test_generated_checks(const Hypothesis* dropped, Effort effort, const Engines& engines);

}  // namespace theorems
