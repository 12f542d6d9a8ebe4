#pragma once

#include <cstdint>
#include <string>

#include "checks/pair.hpp"
#include "report/pair/text_options.hpp"

namespace report {

enum class Opening : std::uint8_t { FirstFailure, FirstStep };

/// One self-contained page that shows the checks beside the input.
[[nodiscard]] std::string render_html(const checks::Pair& pair, const checks::Investigation& investigation,
                                      Opening opening);

}  // namespace report
