#pragma once

#include <string>

#include "cli/pair.hpp"
#include "cli/render/options.hpp"

namespace cli {

/// The edits with their context, unified or side by side.
[[nodiscard]] std::string render_diff(const Pair& pair, const oracle::Diff& diff, const TextOptions& options);

}  // namespace cli
