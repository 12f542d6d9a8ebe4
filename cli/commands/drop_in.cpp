#include "cli/commands/commands.hpp"
#include "cli/options/lit.hpp"
#include "report/json_parts.hpp"

namespace cli {

Command drop_in_command() {
  const auto run = [](const CommandLine& request) {
    const std::filesystem::path program = find_drop_in(request.invocation);
    const std::string folder = program.parent_path();
    emit(request.format == Format::Json ? report::json::document({{"folder", folder}, {"program", program.native()}})
                                        : folder + "\n");
    return status::success;
  };
  return {.name = "drop-in",
          .title = "print the folder of whycheck's own FileCheck",
          .usage = "[FLAGS]",
          .description =
              "Prints the folder of whycheck's own FileCheck, for PATH, lit or CMake. It is kept apart, so that it "
              "stands in for LLVM's only where you ask.",
          .example = "PATH=\"$(whycheck drop-in):$PATH\" lit test",
          .takes = Takes::Nothing,
          .run = run};
}

}  // namespace cli
