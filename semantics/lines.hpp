// Splits text into lines.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace semantics {

/// The lines of `text`, without their LFs.
[[nodiscard]] inline std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

/// The last few lines of a program's output, where it usually says why it stopped.
[[nodiscard]] inline std::string last_lines(std::string_view text) {
  constexpr std::size_t most_lines = 12;
  const std::vector<std::string_view> lines = lines_of(text.substr(0, text.find_last_not_of('\n') + 1));
  if (lines.empty()) return {};
  return {lines[lines.size() - std::min(lines.size(), most_lines)].begin(), lines.back().end()};
}

}  // namespace semantics
