// Results for people.
#pragma once

#include <string>
#include <vector>

#include "cli/pair.hpp"
#include "cli/render/options.hpp"

namespace cli {

[[nodiscard]] std::string render_text(const Pair& pair, const Investigation& investigation, const TextOptions& options);
[[nodiscard]] std::string render_text(const Pair& pair, const solver::Solution& solution,
                                      const std::vector<oracle::Conflict>& conflicts, const TextOptions& options);
}  // namespace cli
