// One cause or one conflict, in about a screen.
#pragma once

#include <string>

#include "cli/pair.hpp"
#include "cli/render/style.hpp"
#include "oracle/explain.hpp"

namespace cli {

[[nodiscard]] std::string render_cause(const Pair& pair, const oracle::Cause& cause, const Style& style);
[[nodiscard]] std::string render_conflict(const Pair& pair, const oracle::Conflict& conflict, const Style& style);

}  // namespace cli
