#pragma once

#include "cli/pair.hpp"
#include "cli/render/options.hpp"

namespace cli {

/// The explanation of a pair, with a repair or hints where there are any. Throws LimitReached.
[[nodiscard]] Investigation investigate(const Pair& pair, semantics::Deadline deadline);

}  // namespace cli
