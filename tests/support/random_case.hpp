// Small random pairs over a tiny alphabet, so that directives compete for the same text.
#pragma once

#include <cstdint>
#include <string>

#include "semantics/options.hpp"

namespace tests {

struct RandomCase {
  std::string checks;
  std::string input;
  semantics::Options options;
  std::string flags;  ///< The options, for a person who wants to run the case again.
};

/// A seed gives the same case on every platform.
[[nodiscard]] RandomCase random_case(std::uint32_t seed);

/// `usual`, times WHYCHECK_TEST_SCALE if that is set.
[[nodiscard]] std::uint32_t scaled(std::uint32_t usual);

}  // namespace tests
