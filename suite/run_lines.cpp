#include "suite/run_lines.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "command_line/filecheck_flags.hpp"
#include "command_line/words.hpp"
#include "semantics/parse/scanner.hpp"

namespace suite {
namespace {

using semantics::Line;

struct ScriptLine {
  Line line;
  bool defines = false;
  std::string text;
};

/// Each RUN, DEFINE and REDEFINE line, with its continuations joined.
std::vector<ScriptLine> script_of(const semantics::Source& test) {
  std::vector<ScriptLine> script;
  bool continues = false;
  for (const Line line : ids_between(Line{1}, test.last_line() + 1)) {
    std::string_view text = test.text_of(line);
    const std::size_t run = text.find("RUN:");
    const std::size_t define = text.find("DEFINE:");
    if (run == define) continue;
    text.remove_prefix(text.find(':', std::min(run, define)) + 1);
    text = text.substr(0, text.find_last_not_of(" \t\r") + 1);
    if (!continues) script.push_back({line, define < run, ""});
    continues = text.ends_with('\\');
    script.back().text.append(text.substr(0, text.size() - (continues ? 1 : 0))).append(" ");
  }
  return script;
}

/// Each command, with the test's own `%{name}` substitutions made in lit's order, and the line where it starts.
std::vector<std::pair<Line, std::string>> commands_of(const semantics::Source& test) {
  constexpr std::size_t longest_command = 1U << 16U;
  std::vector<std::pair<std::string, std::string>> substitutions;
  std::vector<std::pair<Line, std::string>> commands;
  for (ScriptLine& each : script_of(test)) {
    const std::string_view text = each.text;
    const std::size_t equals = text.find('=');
    if (each.defines && equals != std::string_view::npos) {
      const std::string name{semantics::trim_right(semantics::trim_left(text.substr(0, equals)))};
      auto known = std::ranges::find(substitutions, name, &std::pair<std::string, std::string>::first);
      if (known == substitutions.end()) known = substitutions.insert(substitutions.begin(), {name, ""});
      known->second = semantics::trim_right(semantics::trim_left(text.substr(equals + 1)));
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

std::set<std::string_view> prefixes_of(const semantics::Options& options) {
  const auto prefixes = semantics::parse::check_prefixes(options);
  return {prefixes.begin(), prefixes.end()};
}

}  // namespace

std::vector<oracle::OtherRun> other_runs(const semantics::Source& test, const semantics::Options& own) {
  const auto is_filecheck = [](const std::string& word) { return semantics::lower_case(word).ends_with("filecheck"); };
  const auto ends_call = [](const std::string& word) { return word.starts_with('|') || word == "&&" || word == ";"; };
  std::vector<oracle::OtherRun> runs;
  for (const auto& [line, command] : commands_of(test)) {
    const std::vector<std::string> words = command_line::split_words(command);
    for (auto call = std::ranges::find_if(words, is_filecheck); call != words.end();
         call = std::find_if(call + 1, words.end(), is_filecheck)) {
      command_line::FileCheckFlags flags;
      static_cast<void>(
          parse_words({call + 1, std::find_if(call, words.end(), ends_call)}, flags.whole_table(), "FileCheck"));
      if (flags.complaints().empty()) runs.push_back({line, flags.options});
    }
  }
  const auto this_one = std::ranges::find_if(
      runs, [&](const oracle::OtherRun& run) { return prefixes_of(run.options) == prefixes_of(own); });
  if (this_one != runs.end()) runs.erase(this_one);
  return runs;
}

}  // namespace suite
