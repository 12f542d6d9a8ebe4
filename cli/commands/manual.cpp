// The man page and the completions, made from the tables of options. The build installs them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "checks/run_lines/shell.hpp"
#include "cli/commands/commands.hpp"
#include "report/version.hpp"

namespace cli {
namespace {

/// A listed option or FileCheck flag.
struct Row {
  std::string flag;  ///< With its dashes.
  std::string placeholder;
  std::string_view help;
  std::vector<std::string> values;
};

std::vector<Row> rows_of(const std::vector<command_line::Flag>& flags) {
  std::vector<Row> rows;
  for (const command_line::Flag& flag : flags) {
    if (!flag.help.empty()) rows.push_back({Option{flag.name}.dashed(), flag.placeholder, flag.help, {}});
  }
  return rows;
}

std::vector<Row> own_rows(const Command& command) {
  CommandLine line;
  if (command.takes == Takes::UnreadWords) {
    std::vector<Row> rows = rows_of(line.filecheck.whole_table());
    rows.erase(rows.begin(), rows.begin() + std::ssize(rows_of(line.filecheck.matching_table())));
    return rows;
  }
  std::vector<Row> rows;
  for (const Option& option : options_of(command, line)) {
    if (option.help.empty()) continue;
    rows.push_back({option.dashed(), option.placeholder, option.help,
                    option.choices.empty() ? option.suggestions : option.choices});
  }
  return rows;
}

bool takes_filecheck_flags(const Command& command) { return command.takes >= Takes::FileCheckWords; }

std::vector<Row> all_rows(const Command& command) {
  std::vector<Row> rows = own_rows(command);
  if (takes_filecheck_flags(command))
    std::ranges::copy(rows_of(command_line::FileCheckFlags{}.matching_table()), std::back_inserter(rows));
  if (command.takes != Takes::UnreadWords) rows.push_back({"--help", "", "print this help", {}});
  return rows;
}

/// Text in backquotes is set in bold.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  bool is_bold = false;
  for (const char c : text) {
    switch (c) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\'': escaped += "\\(aq"; break;
      case '`': escaped += std::exchange(is_bold, !is_bold) ? "\\fR" : "\\fB"; break;
      default: escaped += c;
    }
  }
  return escaped;
}

std::string roff_list(const std::vector<Row>& rows) {
  std::string text;
  for (const Row& row : rows) {
    const std::string_view joint = row.placeholder.empty() || row.flag == "-D" ? "" : row.flag.size() == 2 ? " " : "=";
    text +=
        fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n", roff(row.flag), joint, roff(row.placeholder), roff(row.help));
  }
  return text;
}

std::string man_page(const std::vector<Command>& commands) {
  std::string page = fmt::format(R"(.TH WHYCHECK 1 "" "whycheck {}" "User Commands"
.SH NAME
whycheck \- explain why an LLVM FileCheck test fails
.SH SYNOPSIS
.B whycheck
.I COMMAND
[\fIARGUMENTS\fR]
.SH DESCRIPTION
FileCheck matches greedily, so it can fail on output that meets every check, and point at the wrong line.
whycheck runs FileCheck's algorithm beside a declarative reading of the same file, and compares the two.
In a failing command line, replace \fBFileCheck\fR with \fBwhycheck explain\fR.
.SH COMMANDS
)",
                                 report::version);
  for (const Command& command : commands) {
    page += fmt::format(".SS {}\n{}\n.PP\n.RS\n.EX\n{}\n.EE\n.RE\n{}",
                        roff(fmt::format("whycheck {} {}", command.name, command.usage)), roff(command.description),
                        roff(command.example), roff_list(own_rows(command)));
    if (takes_filecheck_flags(command)) page += ".PP\nIt also takes FileCheck's flags.\n";
  }
  return page + ".SH FILECHECK'S FLAGS\nThey take one dash or two.\n" +
         roff_list(rows_of(command_line::FileCheckFlags{}.matching_table())) + R"(.SH EXIT STATUS
Each command says what 0 and 1 mean. 2 is bad usage, bad input or a limit, and 3 is a bug in whycheck.
.SH ENVIRONMENT
.TP
.B FILECHECK_OPTS
More of FileCheck's flags.
.TP
.B LIT_OPTS
More arguments for lit.
.TP
.BR NO_COLOR ", " COLUMNS
Turn colour off; set the width of the text.
.SH FILES
.TP
.I .whycheck
The logs, inputs and failures of \fBwhycheck run\fR.
.TP
.I share/doc/whycheck
Under the prefix that whycheck is installed in: the manual, and the JSON Schema.
.SH SEE ALSO
.BR FileCheck (1),
.BR lit (1)
)";
}

std::string bash_completion(const std::vector<Command>& commands) {
  const auto branch = [](const std::string& pattern, const std::vector<std::string>& words) {
    return words.empty() ? ""
                         : fmt::format("    {}) words={} ;;\n", pattern,
                                       checks::shell_word(fmt::format("{}", fmt::join(words, " "))));
  };
  std::string branches;
  std::vector<std::string_view> names;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> flags;
    for (const Row& row : all_rows(command)) {
      branches += branch(fmt::format("{}:{}:*", command.name, row.flag), row.values);
      flags.push_back(row.flag);
    }
    branches += branch(fmt::format("{}:*:-*", command.name), flags) +
                branch(fmt::format("{}:*", command.name), command.argument_choices);
  }
  return R"(# bash completion for whycheck. Where it offers nothing, bash offers files.
_whycheck() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
  # bash makes three words of --flag=value.
  [[ $word == = ]] && word=
  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
  case ${COMP_WORDS[1]}:$before:$word in
)" + branches +
         fmt::format("  esac\n  ((COMP_CWORD == 1)) && words='{}'\n", fmt::join(names, " ")) +
         R"(  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _whycheck whycheck
)";
}

std::string zsh_argument(const Row& row) {
  std::string help;
  for (const char c : row.help) help.append(c == '[' || c == ']' || c == ':' ? "\\" : "").push_back(c);
  if (row.placeholder.empty()) return fmt::format("{}[{}]", row.flag, help);
  constexpr std::array paths{"FILE", "PATH", "FOLDER", "PROGRAM"};
  std::string action = row.values.empty() ? " " : fmt::format("({})", fmt::join(row.values, " "));
  if (std::ranges::count(paths, row.placeholder) > 0) action = "_files";
  return fmt::format("*{}{}[{}]:{}:{}", row.flag, row.flag.size() == 2 ? "+" : "=", help, row.placeholder, action);
}

std::string zsh_completion(const std::vector<Command>& commands) {
  checks::Command titles;
  std::string branches;
  for (const Command& command : commands) {
    titles.push_back(fmt::format("{}:{}", command.name, command.title));
    checks::Command arguments;
    std::ranges::transform(all_rows(command), std::back_inserter(arguments), zsh_argument);
    arguments.push_back(command.argument_choices.empty()
                            ? "*:file:_files"
                            : fmt::format("1:name:({})", fmt::join(command.argument_choices, " ")));
    branches += fmt::format("  {}) _arguments -S {} ;;\n", command.name, checks::shell_line(arguments));
  }
  return fmt::format(R"(#compdef whycheck
if ((CURRENT == 2)); then
  local -a known=({})
  _describe command known
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     checks::shell_line(titles), branches);
}

int print_manual(const CommandLine& line) {
  std::vector<Command> commands = all_commands();
  std::erase_if(commands, [](const Command& command) { return command.title.empty(); });
  const std::optional<std::string> kind = line.argument();
  if (kind != "man" && kind != "bash" && kind != "zsh") throw checks::UserError("give man, bash or zsh");
  emit(kind == "man" ? man_page(commands) : kind == "bash" ? bash_completion(commands) : zsh_completion(commands));
  return status::success;
}

}  // namespace

Command manual_command() {
  return {.name = "manual",
          .usage = "man|bash|zsh",
          .description = "Prints the man page, or the completions for a shell.",
          .example = "whycheck manual man | man -l -",
          .formats = {},
          .run = print_manual};
}

}  // namespace cli
