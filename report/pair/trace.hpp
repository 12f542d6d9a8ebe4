// Renders `whycheck trace`: a table with one row for each search that FileCheck makes.
#pragma once

#include <string>

#include "checks/pair.hpp"
#include "oracle/trace.hpp"
#include "report/style.hpp"

namespace report {

[[nodiscard]] std::string render_trace(const checks::Pair& pair, const oracle::Explanation& explanation,
                                       const Style& style);

namespace json {
[[nodiscard]] std::string render_trace(const checks::Pair& pair, const oracle::Explanation& explanation);
}  // namespace json

}  // namespace report
