// Renders `whycheck trace`: a table with one row for each search that FileCheck makes.
#pragma once

#include <string>

#include "checks/pair.hpp"
#include "oracle/trace.hpp"
#include "report/style.hpp"

namespace report {

/// The cells of one row of the table, all printable.
struct StepInWords {
  std::string action;
  std::string range;
  std::string result;
  std::string state;
  std::string solver;  ///< Empty where the solver agrees.
};

[[nodiscard]] StepInWords in_words(const checks::Pair& pair, const oracle::TraceRow& row);

[[nodiscard]] std::string render_trace(const checks::Pair& pair, const oracle::Explanation& explanation,
                                       const Style& style);

namespace json {
[[nodiscard]] std::string render_trace(const checks::Pair& pair, const oracle::Explanation& explanation);
}  // namespace json

}  // namespace report
