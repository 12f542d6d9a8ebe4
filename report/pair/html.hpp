// The interactive page of `explain --format=html` and `trace --format=html`. Its markup and script are in report/page/.
#pragma once

#include <cstdint>
#include <string>

#include "checks/pair.hpp"
#include "report/json_parts.hpp"
#include "report/pair/text_options.hpp"

namespace report {

/// What the page shows when it is opened.
enum class Opening : std::uint8_t { FirstFailure, FirstStep };

/// What the viewer in report/page/viewer.js shows. It has the same fields as that script's PairData.
[[nodiscard]] json::Json viewer_data(const checks::Pair& pair, const checks::Investigation& investigation,
                                     Opening opening);

/// One self-contained page that shows the checks beside the input.
[[nodiscard]] std::string render_html(const checks::Pair& pair, const checks::Investigation& investigation,
                                      Opening opening);

}  // namespace report
