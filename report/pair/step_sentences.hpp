// One step of FileCheck's run in plain sentences, for the pages. The table of `whycheck trace` is terser.
#pragma once

#include <string>

#include "checks/pair.hpp"
#include "oracle/trace.hpp"

namespace report {

/// All are printable, and have no text of the user's.
struct StepInSentences {
  std::string action;  ///< The page follows it with the check.
  std::string search;
  std::string result;
};

[[nodiscard]] StepInSentences in_sentences(const checks::Pair& pair, const oracle::TraceRow& row);

}  // namespace report
