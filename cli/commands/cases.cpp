#include <fmt/format.h>

#include <filesystem>

#include "checks/run_lines/shell.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/command.hpp"
#include "cli/options/pair_command.hpp"
#include "report/json_parts.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"
#include "suite/replace_file.hpp"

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

/// A file that is there already may be one that the user has edited, so it is never replaced.
void write_cases(std::span<const cases::Case> chosen, const std::filesystem::path& folder) {
  std::vector<std::pair<std::string, std::string_view>> files;
  for (const cases::Case& each : chosen) {
    files.emplace_back(folder / fmt::format("{}.check", each.name), each.check);
    files.emplace_back(folder / fmt::format("{}.input", each.name), each.input);
  }
  for (const auto& [path, text] : files) {
    if (std::filesystem::exists(path) && os::read_file(path) != text)
      throw checks::UserError("'" + path + "' is there already, and differs from the case", "io",
                              "Delete it, or choose another folder.");
  }
  create_directories(folder);
  for (const auto& [path, text] : files) suite::replace_file(path, text);
}

int run_cases(const CommandLine& request, const std::optional<std::string>& folder) {
  const std::span<const cases::Case> chosen =
      request.argument() ? std::span{&case_named(*request.argument()), 1} : cases::all();
  if (folder) write_cases(chosen, *folder);
  if (request.format == Format::Json) {
    emit(report::json::document({{"cases", report::json::array_of(chosen, fields_of_case)}}));
  } else if (folder) {
    const std::string stem = std::filesystem::path{*folder} / (request.argument() ? chosen[0].name : "label-at-call");
    emit(semantics::printable(fmt::format(
             "Wrote {}. Try: {}", report::wording::counted(2 * chosen.size(), "file"),
             checks::shell_line({"whycheck", "explain", stem + ".check", "--input-file", stem + ".input"}))) +
         "\n");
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
  const auto folder = std::make_shared<std::optional<std::string>>();
  return {
      .name = "cases",
      .title = "list the built-in examples",
      .usage = "[NAME] [FLAGS]",
      .description = "Lists the built-in examples, or prints the two files of one, or writes them out to be edited.",
      .example = "whycheck cases wrong-load",
      .options = {text_option("write", "FOLDER", "write NAME.check and NAME.input there; without a NAME, all cases",
                              *folder)},
      .argument_choices = case_names(),
      .run = [folder](const CommandLine& line) { return run_cases(line, *folder); }};
}

}  // namespace cli
