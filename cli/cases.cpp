#include "cases/cases.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/pair_command.hpp"

namespace cli {

int list_cases(const Invocation& invocation) {
  const std::vector<std::string>& arguments = invocation.arguments;
  if (arguments.size() == 1 && (arguments.front() == "--help" || arguments.front() == "-h")) {
    emit(
        "usage: whycheck cases [NAME]\n\nLists the built-in examples, or prints the two files of one.\n\n"
        "example: whycheck cases wrong-load\n");
  } else if (arguments.size() == 1) {
    const cases::Case& found = case_named(arguments.front());
    emit(fmt::format("--- cases/{0}.check\n{1}--- cases/{0}.input\n{2}", found.name, found.check, found.input));
  } else if (arguments.empty()) {
    std::string text;
    for (const cases::Case& each : cases::all()) {
      std::string_view summary = each.check.substr(0, each.check.find('\n'));
      semantics::consume(summary, "COM: ");
      text += fmt::format("{:21} {}\n", each.name, summary);
    }
    emit(text +
         "\nRun one with: whycheck explain --case NAME\nFor those named after a rule: whycheck audit --case NAME "
         "--all-rules\n");
  } else {
    throw UserError("`whycheck cases` takes at most one name");
  }
  return status::success;
}

}  // namespace cli
