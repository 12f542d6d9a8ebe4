#include "cli/output.hpp"

#include <sys/ioctl.h>

#include <cerrno>

#include "cli/invocation.hpp"
#include "cli/io.hpp"
#include "report/error.hpp"
#include "report/patch.hpp"
#include "report/short.hpp"

namespace cli {

report::Style style_for(Stream stream, std::optional<bool> forced) {
  constexpr std::size_t fewest_columns = 60;
  constexpr std::size_t most_columns = 10'000;
  report::Style style{.coloured = forced.value_or(os::environment("NO_COLOR").empty() &&
                                                  os::environment("TERM") != "dumb" && is_terminal(stream))};
  winsize size{};
  if (ioctl(static_cast<int>(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0) style.columns = size.ws_col;
  std::string_view asked = os::environment("COLUMNS");
  semantics::consume_number(asked, style.columns);
  style.columns = std::clamp(style.columns, fewest_columns, most_columns);
  return style;
}

void emit(std::string_view text) {
  if (!print(Stream::Out, text))
    throw checks::UserError("cannot write the result: " + std::generic_category().message(errno), "io");
}

void emit_patch(std::string_view patch, const report::Style& style) {
  emit(is_terminal(Stream::Out) ? report::show_patch(patch, style) : std::string{patch});
}

int report_error(const checks::UserError& error, Format format, const report::Style& style) {
  print(Stream::Error,
        format == Format::Short ? report::render_short(error) : report::render_error(error, "error", style));
  if (format == Format::Json) print(Stream::Out, report::error_document(error));
  return status::usage;
}

}  // namespace cli
