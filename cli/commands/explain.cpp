#include "oracle/explain.hpp"

#include "cli/commands/commands.hpp"
#include "cli/investigate.hpp"
#include "cli/pair_command.hpp"
#include "cli/render/html.hpp"
#include "cli/render/json.hpp"
#include "cli/render/text.hpp"

namespace cli {
namespace {

std::vector<Flag> flags_for(TextOptions& options) {
  return {{"diff", Flag::Value::Required, "unified|split|none", "how to show a mismatch's edits (default: unified)",
           [&](std::string_view value) {
             if (value != "unified" && value != "split" && value != "none")
               throw command_line::BadValue("'" + std::string{value} + "' is not unified, split or none");
             options.diff = static_cast<DiffView>(command_line::choice_value(value, {"unified", "split", "none"}));
           }},
          {"context", Flag::Value::Required, "N", "input lines around each edit (default: 2)",
           [&](std::string_view value) { options.context = command_line::unsigned_value(value); }},
          command_line::switch_flag("raw-patterns", "show patterns as written, not with their values",
                                    options.raw_patterns),
          options.all_flag()};
}

}  // namespace

int explain(const Invocation& invocation) {
  constexpr std::string_view summary =
      "Says why FileCheck fails. A pitfall is a failure of its greedy search, on input that meets every check.\n"
      "A mismatch is input that no way of matching could accept. The exit status is FileCheck's.\n\n"
      "example: opt -S test.ll | whycheck explain test.ll --check-prefix=FAST\n";
  TextOptions options;
  const auto run = [&](const Request& request) {
    const Investigation investigation = investigate(request.pair, request.deadline);
    options.style = request.style;
    switch (request.format) {
      case Format::Json: request.emit(json::render(request.pair, investigation)); break;
      case Format::Html: request.emit(render_html(request.pair, investigation, Opening::FirstFailure)); break;
      default: request.emit(render_text(request.pair, investigation, options));
    }
    return investigation.explanation.verdict == oracle::Verdict::Pass ? status::success : status::failure;
  };
  return run_on_pair(invocation, {summary, flags_for(options), run, {Format::Text, Format::Json, Format::Html}});
}

}  // namespace cli
