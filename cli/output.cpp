#include "cli/output.hpp"

#include <cerrno>

#include "cli/commands/commands.hpp"
#include "cli/io.hpp"
#include "cli/render/error.hpp"

namespace cli {

void emit(std::string_view text) {
  if (!print(Stream::Out, text))
    throw UserError("cannot write the result: " + std::generic_category().message(errno), "io");
}

int report_error(const UserError& error, Format format, const Style& style) {
  print(Stream::Error, render_error(error, "error", style));
  if (format == Format::Json) print(Stream::Out, error_document(error));
  return status::usage;
}

}  // namespace cli
