#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <exception>
#include <span>

#include <csignal>
#include "cli/commands/commands.hpp"
#include "cli/io.hpp"
#include "cli/output.hpp"
#include "cli/version.hpp"
#include "semantics/printable.hpp"

namespace cli {
namespace {

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(const Invocation&);
};

constexpr std::array commands{
    Command{"explain", "say why FileCheck fails: a pitfall of its search, or a real mismatch", explain},
    Command{"fix", "repair a pitfall, with a patch that has been tried", fix},
    Command{"run", "run lit tests, and explain each failure", run},
    Command{"lint", "find checks that never run, without running anything", lint},
    Command{"audit", "find checks that pass by luck, with the output to prove it", audit},
    Command{"update", "generate strict checks from a test's output", update},
    Command{"solve", "decide whether any way of matching meets every check", solve},
    Command{"hunt", "build an input that meets the checks, and on which FileCheck fails", hunt},
    Command{"trace", "show each search that FileCheck makes", trace},
    Command{"drill", "set a practice problem, and mark the answers", drill},
    Command{"theorems", "state the theorems and test them, or compare with another FileCheck", theorems},
    Command{"check", "do just what FileCheck does", check},
    Command{"drop-in", "print the folder of whycheck's own FileCheck", show_drop_in},
    Command{"mcp", "serve run and explain to an editor or a coding assistant", serve_mcp},
    Command{"cases", "list the built-in examples", list_cases},
};

std::string usage() {
  std::string text = "usage: whycheck COMMAND [ARGUMENTS]\n\n";
  for (const Command& command : commands) text += fmt::format("  {:9} {}\n", command.name, command.summary);
  return text +
         "\nIn a failing command line, replace `FileCheck` with `whycheck explain`. Or try:\n"
         "  whycheck explain --case label-at-call\n\n`whycheck COMMAND --help` lists a command's flags.\n";
}

int dispatch(std::span<const std::string> words) {
  if (words.size() < 2) {
    print(Stream::Error, usage());
    return status::usage;
  }
  if (words.size() == 3 && words[1] == "help")
    return dispatch(std::array<std::string, 3>{words[0], words[2], "--help"});
  const std::string& name = words[1];
  if (name == "--help" || name == "-help" || name == "-h" || name == "help" || name == "--version" ||
      name == "-version") {
    emit(name.ends_with("version") ? std::string{version_line} : usage());
    return status::success;
  }
  const auto* command = std::ranges::find(commands, name, &Command::name);
  if (command != commands.end()) {
    return command->run({words[0], {"whycheck " + name, words[0] + " " + name}, {words.begin() + 2, words.end()}});
  }
  UserError error{"'" + name + "' is not a command"};
  error.hint = "To explain a failure, run `whycheck explain CHECKFILE`. `whycheck --help` lists the commands.";
  throw error;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) try {
  // Only so that wcwidth can measure the text that we quote. Nothing else depends on a locale.
  static_cast<void>(std::setlocale(LC_CTYPE, "C.UTF-8"));
  // A write past a limit on file size is then an error like a full disk, and is cleaned up.
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  try {
    return cli::dispatch(std::vector<std::string>{argv, argv + argc});
  } catch (const cli::UserError& error) {
    return cli::report_error(error, cli::Format::Text, cli::Style::for_stream(cli::Stream::Error, std::nullopt));
  }
} catch (const std::exception& error) {
  print(cli::Stream::Error, "whycheck: internal error: ");
  print(cli::Stream::Error, semantics::printable(error.what()));
  print(cli::Stream::Error, "\nThis is a bug in whycheck. Please report it, with both files.\n");
  return cli::status::internal;
}
