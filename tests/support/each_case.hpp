#pragma once

#include <doctest/doctest.h>

#include "semantics/printable.hpp"
#include "tests/support/random_case.hpp"
#include "tests/support/sample.hpp"

namespace tests {

/// Calls `check` on each well-formed case. A failure prints the seed and both files.
template <class Check>
void for_random_cases(std::uint32_t count, Check check) {
  for (std::uint32_t seed = 0; seed < scaled(count); ++seed) {
    const RandomCase made = random_case(seed);
    const Sample sample{made.checks, made.input, made.options};
    if (sample.parsed.refusal) continue;
    INFO("seed ", seed, made.flags, "\n", made.checks, "input: ", semantics::printable(made.input));
    check(sample);
  }
}

}  // namespace tests
