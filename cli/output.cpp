#include "cli/output.hpp"

#include <cerrno>

#include "cli/commands/commands.hpp"
#include "cli/io.hpp"
#include "cli/render/error.hpp"
#include "cli/render/patch.hpp"

namespace cli {

void emit(std::string_view text) {
  if (!print(Stream::Out, text))
    throw UserError("cannot write the result: " + std::generic_category().message(errno), "io");
}

void emit_patch(std::string_view patch, const Style& style) {
  emit(is_terminal(Stream::Out) ? show_patch(patch, style) : std::string{patch});
}

int report_error(const UserError& error, Format format, const Style& style) {
  print(Stream::Error, render_error(error, "error", style));
  if (format == Format::Json) print(Stream::Out, error_document(error));
  return status::usage;
}

}  // namespace cli
