#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/options/command.hpp"
#include "cli/options/pair_command.hpp"
#include "report/json_parts.hpp"

namespace cli {
namespace {

std::string_view summary_of(const cases::Case& each) {
  std::string_view summary = each.check.substr(0, each.check.find('\n'));
  semantics::consume(summary, "COM: ");
  return summary;
}

report::json::Json fields_of_case(const cases::Case& each) {
  return {{"name", each.name}, {"summary", summary_of(each)}, {"checks", each.check}, {"input", each.input}};
}

int run_cases(const CommandLine& request) {
  const std::span<const cases::Case> chosen =
      request.argument() ? std::span{&case_named(*request.argument()), 1} : cases::all();
  if (request.format == Format::Json) {
    emit(report::json::document({{"cases", report::json::array_of(chosen, fields_of_case)}}));
  } else if (request.argument()) {
    emit(fmt::format("--- cases/{0}.check\n{1}--- cases/{0}.input\n{2}", chosen[0].name, chosen[0].check,
                     chosen[0].input));
  } else {
    for (const cases::Case& each : chosen) emit(fmt::format("{:21} {}\n", each.name, summary_of(each)));
    emit(
        "\nRun one with: whycheck explain --case NAME\n"
        "For those named after a rule: whycheck audit --case NAME --all-rules\n");
  }
  return status::success;
}

}  // namespace

Command cases_command() {
  return {.name = "cases",
          .title = "list the built-in examples",
          .usage = "[NAME] [FLAGS]",
          .description = "Lists the built-in examples, or prints the two files of one.",
          .example = "whycheck cases wrong-load",
          .argument_choices = case_names(),
          .run = run_cases};
}

}  // namespace cli
