#include "cli/run_lines.hpp"

#include <algorithm>
#include <set>

#include "cli/filecheck_flags.hpp"
#include "cli/words.hpp"
#include "semantics/parse/scanner.hpp"

namespace cli {
namespace {

using semantics::Line;

/// Each command, with continuations joined, and the line where it starts.
std::vector<std::pair<Line, std::string>> commands_of(const semantics::Source& test) {
  constexpr std::string_view keyword = "RUN:";
  std::vector<std::pair<Line, std::string>> commands;
  bool continues = false;
  for (const Line line : ids_between(Line{1}, test.last_line() + 1)) {
    std::string_view text = test.text_of(line);
    if (text.find(keyword) == std::string_view::npos) continue;
    text.remove_prefix(text.find(keyword) + keyword.size());
    text = text.substr(0, text.find_last_not_of(" \t\r") + 1);
    if (!continues) commands.emplace_back(line, "");
    continues = text.ends_with('\\');
    commands.back().second.append(text.substr(0, text.size() - (continues ? 1 : 0))).append(" ");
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
    const std::vector<std::string> words = split_words(command);
    for (auto call = std::ranges::find_if(words, is_filecheck); call != words.end();
         call = std::find_if(call + 1, words.end(), is_filecheck)) {
      FileCheckFlags flags;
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

}  // namespace cli
