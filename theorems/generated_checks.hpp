// The experiment for Theorem 12.4.14: generated checks accept a renaming of their function, and no other change.
#pragma once

#include "theorems/theorems.hpp"

namespace theorems {

/// Generates checks for small functions, and runs them on changed copies. With the hypothesis `lesson` dropped, the
/// checks come from the textbook generator instead of the one in `whycheck update`.
[[nodiscard]] Experiment test_generated_checks(const Hypothesis* dropped, Effort effort, const Engines& engines);

}  // namespace theorems
