#include "suite/lit/test_log.hpp"

#include <algorithm>
#include <charconv>
#include <ranges>

#include "command_line/words.hpp"
#include "semantics/lines.hpp"
#include "semantics/text.hpp"
#include "suite/lit/shims.hpp"

namespace suite::lit {
namespace {

using semantics::consume;
using Lines = std::span<const std::string_view>;

int number_in(std::string_view text) {
  int number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return number;
}

struct RunLine {
  semantics::Line line;
  std::string_view command;
  bool is_bash = false;
};

/// Parses the RUN line that starts at the first line of `rest`, if any does. lit's internal shell logs
/// `# RUN: at line 3` above the command. Under bash, that marker follows the command on its line, or precedes it in
/// older versions of lit.
std::optional<RunLine> run_line_at(Lines rest) {
  const auto line_in = [](std::string_view text) { return semantics::Line{static_cast<std::size_t>(number_in(text))}; };
  constexpr std::string_view trailing = " # RUN: at line ";
  std::string_view text = rest.front();
  if (consume(text, trailing.substr(1))) return RunLine{line_in(text), rest.size() > 1 ? rest[1] : ""};
  if (consume(text, "RUN: at line ")) return RunLine{line_in(text), text.substr(text.find(' ') + 1), true};
  const std::size_t mark = text.rfind(trailing);
  if (mark == std::string_view::npos || text.starts_with("# |")) return std::nullopt;
  return RunLine{line_in(text.substr(mark + trailing.size())), text.substr(0, mark), true};
}

std::vector<Stage> internal_stages(Lines lines, const std::vector<checks::Pipeline>& pipelines) {
  std::vector<Stage> stages;
  for (std::string_view line : lines) {
    if (consume(line, "# executed command: ")) {
      const std::vector<checks::Pipeline> parsed = checks::parse_shell(line);
      stages.push_back({parsed.empty() ? checks::Command{""} : parsed.front().front()});
    } else if (!stages.empty() && consume(line, "# error: command failed with exit status: ")) {
      stages.back().status = number_in(line);
    } else if (!stages.empty() && consume(line, "# | ")) {
      stages.back().output.append(line).append("\n");
    }
  }
  // Keep only the last pipeline that ran, since a failure before a `;` or `||` did not fail the test.
  for (const checks::Pipeline& pipeline : pipelines | std::views::reverse) {
    if (pipeline.size() > stages.size()) continue;
    const auto first = stages.end() - std::ssize(pipeline);
    const auto has_same_program = [](const checks::Command& command, const Stage& stage) {
      return command.front() == stage.words.front();
    };
    if (std::equal(pipeline.begin(), pipeline.end(), first, has_same_program)) return {first, stages.end()};
  }
  return stages;
}

std::vector<Stage> bash_stages(Lines lines, const std::vector<checks::Pipeline>& pipelines, const RunLine& run,
                               int exit_code) {
  constexpr int signal_base = 128;
  constexpr int last_signal = 64;
  const auto status_of = [&](int code) {
    return code > signal_base && code <= signal_base + last_signal ? signal_base - code : code;
  };
  std::vector<std::string> statuses;
  std::vector<checks::Command> traced;
  std::string output;
  for (std::string_view line : lines) {
    if (consume(line, statuses_mark)) {
      statuses = command_line::split_words(line);
    } else if (consume(line, "+ ")) {
      traced.push_back(command_line::split_words(line));
    } else if (line != "--" && !line.empty()) {
      output.append(line).append("\n");
    }
  }
  for (const checks::Pipeline& pipeline : pipelines | std::views::reverse) {
    const auto starts_it = [&](const checks::Command& words) {
      return std::ranges::count(words, *checks::program_of(pipeline.front())) > 0;
    };
    if (pipeline.size() != statuses.size() || std::ranges::none_of(traced, starts_it)) continue;
    std::vector<Stage> stages;
    for (const checks::Command& command : pipeline)
      stages.push_back({command, status_of(number_in(statuses[stages.size()])), output});
    return stages;
  }
  return {{{"bash", "-c", std::string{run.command}}, status_of(exit_code), output}};
}

}  // namespace

Ending read_ending(std::string_view log) {
  const std::vector<std::string_view> lines = semantics::lines_of(log);
  for (std::size_t at = lines.size(); at-- > 0;) {
    const Lines rest = Lines{lines}.subspan(at);
    const std::optional<RunLine> run = run_line_at(rest);
    if (!run) continue;
    const std::vector<checks::Pipeline> pipelines = checks::parse_shell(run->command);
    consume(log, "Exit Code: ");
    return {run->line, std::string{run->command},
            run->is_bash ? bash_stages(rest.subspan(1), pipelines, *run, number_in(log))
                         : internal_stages(rest, pipelines)};
  }
  return {};
}

bool starts_filecheck(std::string_view log) {
  for (std::string_view line : semantics::lines_of(log)) {
    if (!consume(line, "# executed command: ") && !consume(line, "+ ")) continue;
    const checks::Command words = command_line::split_words(line);
    if (!words.empty() && checks::names_filecheck(*checks::program_of(words))) return true;
  }
  return false;
}

}  // namespace suite::lit
