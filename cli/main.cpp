#include <clocale>
#include <csignal>
#include <exception>

#include "cli/commands/commands.hpp"
#include "semantics/printable.hpp"

int main(int argc, char** argv) try {
  // Only so that wcwidth can measure the text that we quote. Nothing else depends on a locale. macOS has only the
  // second name.
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) static_cast<void>(std::setlocale(LC_CTYPE, "UTF-8"));
  // With SIGXFSZ ignored, a write past `ulimit -f` fails like one to a full disk, so temporary files still get removed.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  try {
    return cli::parse_and_run(cli::all_commands(), {argv, argv + argc});
  } catch (const checks::UserError& error) {
    return cli::report_error(error, cli::Format::Text, cli::style_for(cli::Stream::Error, std::nullopt));
  }
} catch (const std::exception& error) {
  print(cli::Stream::Error, "whycheck: internal error: ");
  print(cli::Stream::Error, semantics::printable(error.what()));
  print(cli::Stream::Error, "\nThis is a bug in whycheck. Please report it, with both files.\n");
  return cli::status::internal;
}
