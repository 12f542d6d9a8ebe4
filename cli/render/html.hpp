#pragma once

#include <string>

#include "cli/pair.hpp"
#include "cli/render/options.hpp"

namespace cli {

/// One self-contained page that shows the checks beside the input.
[[nodiscard]] std::string render_html(const Pair& pair, const Findings& findings);

}  // namespace cli
