#include "report/pair/trace.hpp"
#include "checks/investigate.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/pair_command.hpp"
#include "report/pair/html.hpp"

namespace cli {

Command trace_command() {
  const auto run = [](const PairRequest& request) {
    const checks::Pair& pair = request.pair;
    const checks::Investigation investigation =
        checks::investigate(request.pair, request.deadline, oracle::Confirmation::OnAnotherThread);
    switch (request.format) {
      case Format::Json: emit(report::json::render_trace(pair, investigation.explanation)); break;
      case Format::Html: emit(report::render_html(pair, investigation, report::Opening::FirstStep)); break;
      default: emit(report::render_trace(pair, investigation.explanation, request.style));
    }
    return investigation.explanation.verdict == oracle::Verdict::Pass ? status::success : status::failure;
  };
  return on_pair({.name = "trace",
                  .title = "show each search that FileCheck makes",
                  .description = "Prints each search that FileCheck makes, with the solver's match beside it where "
                                 "that differs. Places are line:column in the input. The exit status is FileCheck's.",
                  .example = "whycheck trace --case worked-example",
                  .formats = {Format::Text, Format::Json, Format::Html}},
                 {run});
}

}  // namespace cli
