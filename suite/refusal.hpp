#pragma once

#include <stdexcept>
#include <string>

namespace suite {

/// Why work on a suite cannot go on, through no fault of ours.
struct Refusal : std::runtime_error {
  Refusal(std::string stable_code, const std::string& message, std::string advice = {}, std::string quoted_output = {})
      : std::runtime_error(message),
        code(std::move(stable_code)),
        hint(std::move(advice)),
        output(std::move(quoted_output)) {}

  std::string code;
  std::string hint;
  std::string output;  ///< What another program said.
};

}  // namespace suite
