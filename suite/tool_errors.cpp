#include "suite/tool_errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "checks/accept/changes.hpp"
#include "semantics/lines.hpp"

namespace suite {
namespace {

/// Where the message of an error line starts, after any file and line.
std::size_t error_start(std::string_view line) {
  constexpr std::array<std::string_view, 6> marks{"error:", "Error:", "ERROR:", "Assertion ", "UNREACHABLE ", "fatal:"};
  std::size_t start = semantics::npos;
  for (const std::string_view mark : marks) start = std::min(start, line.find(mark));
  return start;
}

}  // namespace

bool is_error_line(std::string_view line) { return error_start(line) != semantics::npos; }

std::string telling_lines(std::string_view output) {
  constexpr std::size_t most_lines = 12;
  constexpr std::size_t lines_after_error = 2;
  constexpr std::size_t longest_line = 400;
  constexpr std::size_t longest_error = 4000;
  const std::vector<std::string_view> lines = semantics::lines_of(output);
  const bool starts_well =
      lines.size() <= most_lines || std::none_of(lines.begin() + most_lines, lines.end(), is_error_line);
  std::string shown;
  std::size_t count = 0;
  std::size_t wanted_end = starts_well ? most_lines : 0;
  std::size_t next = 0;
  for (std::size_t at = 0; at < lines.size() && count < most_lines; ++at) {
    const bool is_error = is_error_line(lines[at]);
    if (is_error) wanted_end = std::max(wanted_end, at + 1 + lines_after_error);
    if (at >= wanted_end) continue;
    if (std::exchange(next, at + 1) != at) shown += shown.empty() ? "..." : "\n...";
    shown.append(shown.empty() ? "" : "\n").append(lines[at].substr(0, is_error ? longest_error : longest_line));
    ++count;
  }
  return shown;
}

std::string gist_of(const Failure& failure) {
  if (failure.reason != Reason::Command || !failure.culprit) return {};
  const std::string program = std::filesystem::path{*checks::program_of(failure.culprit->words)}.filename();
  for (const std::string_view line : semantics::lines_of(failure.output)) {
    if (is_error_line(line))
      return fmt::format("{}: {}", program, checks::accept::generalised(line.substr(error_start(line))));
  }
  return fmt::format("{}: {}", program,
                     failure.crashed ? "crashed" : fmt::format("exit status {}", failure.culprit->status));
}

}  // namespace suite
