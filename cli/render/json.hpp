// Results for programs. Each document has "schema": 1, and is valid UTF-8 whatever the bytes of the files.
#pragma once

#include <string>
#include <vector>

#include "cli/pair.hpp"
#include "oracle/explain.hpp"

namespace cli::json {

[[nodiscard]] std::string render(const Pair& pair, const oracle::Explanation& explanation);
[[nodiscard]] std::string render(const Pair& pair, const solver::Solution& solution,
                                 const std::vector<oracle::Conflict>& conflicts);
[[nodiscard]] std::string render(const UserError& error);

}  // namespace cli::json
