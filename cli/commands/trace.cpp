#include "cli/render/trace.hpp"

#include "cli/investigate.hpp"
#include "cli/pair_command.hpp"
#include "cli/render/html.hpp"

namespace cli {

int trace(const Invocation& invocation) {
  constexpr std::string_view summary =
      "Prints each search that FileCheck makes, with the solver's match beside it where that differs. Places are\n"
      "line:column in the input. The exit status is FileCheck's.\n\n"
      "example: whycheck trace --case worked-example\n";
  const auto run = [](const Request& request) {
    const Pair& pair = request.pair;
    const Investigation investigation = investigate(request.pair, request.deadline);
    switch (request.format) {
      case Format::Json: request.emit(json::render_trace(pair, investigation.explanation)); break;
      case Format::Html: request.emit(render_html(pair, investigation, Opening::FirstStep)); break;
      default: request.emit(render_trace(pair, investigation.explanation, request.style));
    }
    return investigation.explanation.verdict == oracle::Verdict::Pass ? status::success : status::failure;
  };
  return run_on_pair(invocation, {summary, {}, run, {Format::Text, Format::Json, Format::Html}});
}

}  // namespace cli
