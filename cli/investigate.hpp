#pragma once

#include "cli/pair_command.hpp"
#include "cli/render/options.hpp"

namespace cli {

/// The explanation of a pair, with a repair or hints where there are any.
[[nodiscard]] Findings investigate(const Request& request);

}  // namespace cli
