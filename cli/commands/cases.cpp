#include <fmt/format.h>

#include "cli/pair_command.hpp"
#include "cli/plain_command.hpp"
#include "cli/render/json_parts.hpp"

namespace cli {
namespace {

std::string_view summary_of(const cases::Case& each) {
  std::string_view summary = each.check.substr(0, each.check.find('\n'));
  semantics::consume(summary, "COM: ");
  return summary;
}

json::Json fields_of(const cases::Case& each) {
  return {{"name", each.name}, {"summary", summary_of(each)}, {"checks", each.check}, {"input", each.input}};
}

int run_cases(const PlainRequest& request) {
  const std::span<const cases::Case> chosen =
      request.argument ? std::span{&case_named(*request.argument), 1} : cases::all();
  if (request.format == Format::Json) {
    emit(json::document({{"cases", json::array_of(chosen, fields_of)}}));
  } else if (request.argument) {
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

int list_cases(const Invocation& invocation) {
  constexpr std::string_view summary =
      "Lists the built-in examples, or prints the two files of one.\n\n"
      "example: whycheck cases wrong-load\n";
  return run_plain(invocation, {"[NAME] [FLAGS]", summary, {}, run_cases});
}

}  // namespace cli
