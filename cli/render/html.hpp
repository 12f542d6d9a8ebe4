#pragma once

#include <cstdint>
#include <string>

#include "cli/pair.hpp"
#include "cli/render/options.hpp"

namespace cli {

enum class Opening : std::uint8_t { FirstFailure, FirstStep };

/// One self-contained page that shows the checks beside the input.
[[nodiscard]] std::string render_html(const Pair& pair, const Investigation& investigation, Opening opening);

}  // namespace cli
