// All that `whycheck run` reports: lit's results, with each failing FileCheck call explained.
#pragma once

#include <string>
#include <vector>

#include "cli/options/rules.hpp"
#include "report/pair/text_options.hpp"
#include "report/run/run.hpp"
#include "suite/passed_outputs.hpp"
#include "suite/run.hpp"

namespace cli {

struct ReportOptions {
  Format format = Format::Text;
  report::TextOptions text;
  std::chrono::duration<double> timeout = default_timeout;  ///< For each explanation.
  std::size_t threads = 1;
};

[[nodiscard]] report::RunReport make_report(suite::Results results, const suite::PassedOutputs& passed,
                                            const ReportOptions& options);

/// Why it failed, in a sentence.
[[nodiscard]] std::string describe(const suite::Failure& failure);

}  // namespace cli
