// The JSON output of `explain`, `fix` and `solve`. Each document has "schema": 1, and is valid UTF-8 whatever the bytes
// of the files.
#pragma once

#include <string>
#include <vector>

#include "checks/pair.hpp"
#include "report/pair/text_options.hpp"

namespace report::json {

[[nodiscard]] std::string render(const checks::Pair& pair, const checks::Investigation& investigation);
[[nodiscard]] std::string render(const checks::Pair& pair, const checks::Fix& fix, const std::string& message,
                                 bool written);
[[nodiscard]] std::string render(const checks::Pair& pair, const solver::Solution& solution,
                                 const std::vector<oracle::Conflict>& conflicts);

}  // namespace report::json
