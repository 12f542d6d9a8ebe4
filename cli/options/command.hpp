// A command as data: its help, its options, and what it does with a command line that has been read.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/invocation.hpp"
#include "cli/options/option.hpp"
#include "cli/output.hpp"
#include "command_line/filecheck_flags.hpp"

namespace cli {

/// What a command takes besides its own options.
enum class Takes : std::uint8_t {
  Nothing,
  OneArgument,
  Paths,
  PathsAndWordsForLit,
  FileCheckWords,  ///< A check file and FileCheck's flags.
  UnreadWords,     ///< The command parses its arguments itself, as the drop-in must.
};

struct CommandLine {
  Invocation invocation;
  std::vector<std::string> paths;      ///< The positional arguments.
  std::vector<std::string> passed_on;  ///< For lit: the words after `--`.
  command_line::FileCheckFlags filecheck;
  Format format = Format::Text;

  [[nodiscard]] std::optional<std::string> argument() const {
    return paths.empty() ? std::nullopt : std::optional{paths.front()};
  }
  [[nodiscard]] report::Style style(Stream stream = Stream::Out) const { return style_for(stream, filecheck.colour); }
};

struct Command {
  std::string_view name;
  std::string_view title;  ///< For the list of commands. A command without one is not listed.
  std::string_view usage;  ///< What follows the name.
  std::string_view description;
  std::string_view example;
  Options options;
  Takes takes = Takes::OneArgument;
  std::vector<std::string> argument_choices;  ///< For shell completion, if the argument is not a file.
  std::vector<Format> formats{Format::Text, Format::Json};
  std::function<int(const CommandLine&)> run;  ///< Returns the exit status.
};

/// The command's own options, then `--format` and `--color` where it has them. Those two refer to `line`.
[[nodiscard]] Options options_of(const Command& command, CommandLine& line);

/// Reads the words of `whycheck COMMAND ...`, runs the command, and reports a UserError. Returns the exit status.
int parse_and_run(const std::vector<Command>& commands, const std::vector<std::string>& words);

}  // namespace cli
