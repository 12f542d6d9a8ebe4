#include "checks/run_lines/run_lines.hpp"

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "checks/run_lines/shell.hpp"
#include "command_line/filecheck_flags.hpp"
#include "command_line/words.hpp"
#include "semantics/find.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks {
namespace {

using semantics::Line;

using semantics::npos;
using semantics::starts_with_any;

struct ScriptLine {
  Line line;
  bool defines = false;
  std::string text;
};

/// Each RUN, DEFINE and REDEFINE line, with its continuations joined.
std::vector<ScriptLine> script_of(std::string_view test) {
  test = before_end_keyword(test);
  std::vector<ScriptLine> script;
  bool continues = false;
  Line line{1};
  std::size_t run = semantics::find(test, "RUN:");
  std::size_t define = run == npos ? npos : semantics::find(test, "DEFINE:");
  for (std::size_t counted = 0; run != npos;) {
    const std::size_t at = std::min(run, define);
    line = line + semantics::count_byte(test.substr(counted, at - counted), '\n');
    counted = std::min(test.find('\n', at), test.size());
    std::string_view text = test.substr(at, counted - at);
    text = text.substr(0, text.find_last_not_of(" \t\r") + 1).substr(text.find(':') + 1);
    if (!continues) script.push_back({line, define < run, ""});
    continues = text.ends_with('\\');
    script.back().text.append(text.substr(0, text.size() - (continues ? 1 : 0))).append(" ");
    if (run < counted) run = semantics::find(test, "RUN:", counted);
    if (define < counted) define = semantics::find(test, "DEFINE:", counted);
  }
  return script;
}

/// Each command, with the test's own `%{name}` substitutions made in lit's order, and the line where it starts.
std::vector<std::pair<Line, std::string>> commands_of(std::string_view test) {
  constexpr std::size_t longest_command = 1U << 13U;
  std::vector<std::pair<std::string, std::string>> substitutions;
  std::vector<std::pair<Line, std::string>> commands;
  for (ScriptLine& each : script_of(test)) {
    const std::string_view text = each.text;
    const std::size_t equals = text.find('=');
    if (each.defines && equals != npos) {
      const std::string name{semantics::trim(text.substr(0, equals))};
      auto known = std::ranges::find(substitutions, name, &std::pair<std::string, std::string>::first);
      if (known == substitutions.end()) known = substitutions.insert(substitutions.begin(), {name, ""});
      known->second = semantics::trim(text.substr(equals + 1));
    } else if (!each.defines) {
      for (const auto& [name, value] : substitutions) {
        if (each.text.size() < longest_command && value.size() < longest_command)
          boost::replace_all(each.text, name, value);
      }
      commands.emplace_back(each.line, std::move(each.text));
    }
  }
  return commands;
}

/// Removes lit's `%if` conditions, and keeps both branches. An `%if` that chooses between commands becomes two
/// commands. One that chooses between arguments leaves the marker `%condition`, which counts as an unknown
/// substitution.
std::string without_conditions(std::string command) {
  for (std::size_t at = command.find("%if "); at != npos; at = command.find("%if ", at)) {
    const std::size_t open = command.find("%{", at);
    if (open == npos) break;
    const std::size_t before = at == 0 ? npos : command.find_last_not_of(" \t", at - 1);
    const bool starts_command = before == npos || std::string_view{"|&;"}.find(command[before]) != npos;
    command.replace(at, open + 2 - at, starts_command ? " " : " %condition ");
    if (starts_command) boost::replace_first(command, "%else", ";");
  }
  for (const char* mark : {"%else", "%{ ", "%}"}) boost::replace_all(command, mark, " ");
  return command;
}

/// Whether a word's value is unknown to us: the shell expands it, or it is a lit substitution other than the built-in
/// paths such as `%s` and `%t`.
bool is_unknown(std::string_view word) {
  if (starts_with_any(word, {"$", "@", "`"})) return true;
  if (!semantics::consume(word, "%") || starts_with_any(word, {"{s:", "{t:", "{S:", "{/"})) return false;
  semantics::consume(word, "/");
  return !starts_with_any(word, {"s", "S", "p", "t", "T"}) ||
         (word.size() > 1 && word[0] != 't' && semantics::is_word(word[1]));
}

/// Whether a command is a substitution that has no `%`: a name in capitals, or one with no arguments to work on.
bool is_bare_substitution(const Command& command) {
  const std::string_view program = *program_of(command);
  const auto is_capital = [](char c) {
    return semantics::is_word(c) && (!semantics::is_letter(c) || semantics::is_upper(c));
  };
  return program.size() > 1 && std::ranges::all_of(program, semantics::is_word) &&
         (std::ranges::all_of(program, is_capital) || (command.size() == 1 && semantics::contains(program, "_")));
}

/// Whether a command that is not FileCheck might run it. Either its words mention FileCheck or a check prefix, or it is
/// a script or an unknown substitution at the end of its pipeline, where a wrapper would be.
bool may_call_filecheck(const Command& command, bool is_last) {
  const auto speaks_of_checks = [](const std::string& word) {
    return semantics::find_ignoring_case(word, "filecheck") != npos || word.find("check-prefix") != npos ||
           (word.starts_with('%') && is_unknown(word) && semantics::find_ignoring_case(word, "check") != npos);
  };
  if (std::ranges::any_of(command, speaks_of_checks)) return true;
  const std::string_view program = *program_of(command);
  const std::string_view name = semantics::base_name(program);
  const bool is_compiler =
      starts_with_any(program, {"%clang", "%flang", "%llc", "%lli", "%lld", "%opt", "%ptxas", "%gcc", "%cxx"});
  const bool is_script = name == "sh" || name == "bash" || name == "perl" || name == "lit" ||
                         name.starts_with("python") || name.ends_with(".py") || name.ends_with(".sh") ||
                         name.find("check") != npos;
  return is_last && (is_script || is_bare_substitution(command) || (is_unknown(program) && !is_compiler));
}

WrittenCall read_call(Line line, std::span<const std::string> words, std::string tool = {}) {
  command_line::FileCheckFlags flags;
  const auto parsed = parse_words(words, flags.whole_table(), "FileCheck", command_line::Positionals::Any);
  WrittenCall call{line, std::move(flags.options), parsed.positionals.empty() ? "" : parsed.positionals.front()};
  if (flags.input_path != "-") tool.clear();
  call.tool = std::move(tool);
  const auto is_hidden = [](const std::string& prefix) {
    return prefix.empty() || !std::ranges::all_of(prefix, semantics::parse::is_prefix_byte);
  };
  call.is_certain = parsed.positionals.size() == 1 && !is_unknown(call.check_word);
  for (std::vector<std::string>* prefixes : {&call.options.check_prefixes, &call.options.comment_prefixes}) {
    if (std::erase_if(*prefixes, is_hidden) > 0) call.is_certain = false;
  }
  return call;
}

void read_pipeline(const WrittenCommand& run_line, const Pipeline& pipeline, Script& script) {
  for (const Command& command : pipeline) {
    const auto program = program_of(command);
    if (!names_filecheck(*program)) {
      script.has_bare_substitution = script.has_bare_substitution || is_bare_substitution(command);
      script.may_hide_calls = script.may_hide_calls || may_call_filecheck(command, &command == &pipeline.back());
      continue;
    }
    const std::string tool{&command == pipeline.data() ? "" : semantics::base_name(*program_of(pipeline.front()))};
    WrittenCall& call = script.calls.emplace_back(read_call(run_line.line, {program + 1, command.end()}, tool));
    // A substitution may bring flags of its own.
    if (program->starts_with('%')) call.is_certain = false;
    // A `2>&1` after FileCheck's name redirects only FileCheck's own errors.
    const std::string_view before = std::string_view{run_line.text}.substr(0, run_line.text.rfind(*program));
    call.may_see_errors = std::ranges::any_of(std::array{"2>", "&>", ">&", "|&"},
                                              [&](const char* mark) { return semantics::contains(before, mark); });
    script.names_python_filecheck = script.names_python_filecheck || semantics::base_name(*program) == "filecheck";
  }
}

}  // namespace

std::string_view before_end_keyword(std::string_view test) {
  for (std::size_t at = semantics::find(test, "END."); at != npos; at = semantics::find(test, "END.", at + 1)) {
    const std::size_t begin = test.rfind('\n', at) + 1;
    const std::size_t after = test.find_first_not_of(" \t\r", at + 4);
    // lit takes only the first keyword on a line.
    if ((after == npos || test[after] == '\n') && !semantics::contains(test.substr(begin, at - begin), "RUN:"))
      return test.substr(0, at);
  }
  return test;
}

Script read_script(std::string_view test) {
  Script script;
  for (auto& [line, text] : commands_of(test)) {
    script.has_run_lines = true;
    script.commands.append(text).append("\n");
    std::vector<Pipeline> pipelines = parse_shell(text.find("%if ") == npos ? text : without_conditions(text));
    const WrittenCommand& run_line =
        script.run_lines.emplace_back(WrittenCommand{line, std::move(text), std::move(pipelines)});
    for (const Pipeline& pipeline : run_line.pipelines) read_pipeline(run_line, pipeline, script);
  }
  return script;
}

void read_rustc_directives(std::string_view test, Script& script) {
  Command revisions;
  Line line{1};
  std::vector<std::pair<std::string_view, Command>> flags;
  for (std::size_t at = semantics::find(test, "//@"); at != npos; at = semantics::find(test, "//@", at + 1)) {
    std::string_view text = semantics::trim_left(test.substr(at + 3, test.find_first_of("\r\n", at) - at - 3));
    std::string_view scope;
    if (text.starts_with('[')) scope = text.substr(0, text.find(']') + 1);
    text = semantics::trim_left(text.substr(scope.size()));
    script.is_for_rustc =
        script.is_for_rustc || starts_with_any(text, {"revisions:", "compile-flags:", "filecheck-flags:"});
    if (semantics::consume(text, "revisions:")) {
      std::ranges::move(command_line::split_words(text), std::back_inserter(revisions));
      line = Line{1} + semantics::count_byte(test.substr(0, at), '\n');
    }
    if (semantics::consume(text, "filecheck-flags:")) flags.emplace_back(scope, command_line::split_words(text));
  }
  if (!script.is_for_rustc) return;
  if (revisions.empty()) revisions.emplace_back();
  for (const std::string& revision : revisions) {
    Command words{"%s", "--allow-unused-prefixes", "--check-prefix=CHECK"};
    // Older releases of the harness also enable one of these two.
    for (const std::string platform : {"MSVC", "NONMSVC"}) {
      if (revision != platform && semantics::contains(test, platform)) words.push_back("--check-prefix=" + platform);
    }
    if (!revision.empty()) words.push_back("--check-prefix=" + revision);
    for (const auto& [scope, more] : flags) {
      if (scope.empty() || scope == "[" + revision + "]") words.insert(words.end(), more.begin(), more.end());
    }
    script.calls.push_back(read_call(line, words));
  }
}

bool may_read_own_file(const WrittenCall& call, std::string_view path) {
  const std::string_view word = call.check_word;
  return word.empty() || word == "%s" || word == "%/s" ||
         (starts_with_any(word, {"%{s:", "%{/s:"}) && word.ends_with('}')) || is_unknown(word) ||
         semantics::base_name(word) == semantics::base_name(path);
}

}  // namespace checks
