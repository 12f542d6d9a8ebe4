// Results for programs. Each document has "schema": 1, and is valid UTF-8 whatever the bytes of the files.
#pragma once

#include <string>
#include <vector>

#include "cli/pair.hpp"
#include "cli/render/options.hpp"

namespace cli::json {

[[nodiscard]] std::string render(const Pair& pair, const Investigation& investigation);
[[nodiscard]] std::string render(const Pair& pair, const oracle::Fix& fix, const std::string& message, bool written);
[[nodiscard]] std::string render(const Pair& pair, const solver::Solution& solution,
                                 const std::vector<oracle::Conflict>& conflicts);

}  // namespace cli::json
