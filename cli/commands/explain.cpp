#include "oracle/explain.hpp"
#include "checks/investigate.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/pair_command.hpp"
#include "report/pair/html.hpp"
#include "report/pair/json.hpp"
#include "report/pair/text.hpp"
#include "report/short.hpp"

namespace cli {
namespace {

Options explain_options(report::TextOptions& options) {
  return {choice_option("diff", {"unified", "split", "none"}, "how to show a mismatch's edits (default: unified)",
                        [&](std::size_t index) { options.diff = static_cast<report::DiffView>(index); }),
          number_option("context", "N", "input lines around each edit (default: 2)", options.context),
          switch_option("raw-patterns", "show patterns as written, not with their values", options.raw_patterns),
          all_option(options)};
}

}  // namespace

Command explain_command() {
  const auto options = std::make_shared<report::TextOptions>();
  const auto run = [options](const PairRequest& request) {
    const checks::Investigation investigation =
        checks::investigate(request.pair, request.deadline, oracle::Confirmation::OnAnotherThread);
    options->style = request.style;
    switch (request.format) {
      case Format::Json: emit(report::json::render(request.pair, investigation)); break;
      case Format::Short: emit(report::render_short(request.pair, investigation)); break;
      case Format::Html: emit(report::render_html(request.pair, investigation, report::Opening::FirstFailure)); break;
      default: emit(report::render_text(request.pair, investigation, *options));
    }
    return investigation.explanation.verdict == oracle::Verdict::Pass ? status::success : status::failure;
  };
  return on_pair(
      {.name = "explain",
       .title = "say why FileCheck fails: a pitfall of its search, or a real mismatch",
       .description =
           "Says why FileCheck fails. A pitfall is a failure of its greedy search, on input that meets every check. A "
           "mismatch is input that no way of matching could accept. The exit status is FileCheck's.",
       .example = "opt -S test.ll | whycheck explain test.ll --check-prefix=FAST",
       .options = explain_options(*options),
       .formats = {Format::Text, Format::Short, Format::Json, Format::Html}},
      {.run = run, .takes_old_input = true});
}

}  // namespace cli
