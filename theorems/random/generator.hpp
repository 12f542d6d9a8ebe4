// The one generator of random check files and inputs. It serves the theorems, `--against`, and the tests.
#pragma once

#include "theorems/random/vocabulary.hpp"

namespace theorems {

[[nodiscard]] RandomCase random_case(const Vocabulary& words, Random& random);

/// The case over the whole language that has this seed.
[[nodiscard]] RandomCase any_case(std::uint32_t seed);

}  // namespace theorems
