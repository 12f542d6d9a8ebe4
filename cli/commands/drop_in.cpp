#include "cli/render/json_parts.hpp"
#include "cli/suite_flags.hpp"

namespace cli {

int show_drop_in(const Invocation& invocation) {
  constexpr std::string_view summary =
      "Prints the folder of whycheck's own FileCheck, for PATH, lit or CMake. It is kept apart, so that it stands in\n"
      "for LLVM's only where you ask.\n\n"
      "example: PATH=\"$(whycheck drop-in):$PATH\" lit test\n";
  const auto run = [&](const PlainRequest& request) {
    const std::filesystem::path program = find_drop_in(invocation);
    const std::string folder = program.parent_path();
    emit(request.format == Format::Json ? json::document({{"folder", folder}, {"program", program.native()}})
                                        : folder + "\n");
    return status::success;
  };
  return run_plain(invocation, {"[FLAGS]", summary, {}, run, Takes::Nothing});
}

}  // namespace cli
