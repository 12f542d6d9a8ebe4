#include "report/patch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "semantics/printable.hpp"

namespace report {
namespace {

using PatchLines = std::vector<std::string_view>;

struct PatchRow {
  char sign;
  std::string_view text;  ///< With its line end.
  std::size_t old_index;
  std::size_t new_index;
};

PatchLines lines_with_ends(std::string_view text) {
  PatchLines lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

/// Finds the nearest line that `left` and `right` have in common, and returns how many lines of each come before it.
/// Time is linear in that distance.
std::pair<std::size_t, std::size_t> next_agreement(std::span<const std::string_view> left,
                                                   std::span<const std::string_view> right) {
  if (!left.empty() && !right.empty() && left.front() == right.front()) return {};
  std::unordered_map<std::string_view, std::size_t> in_left;
  std::unordered_map<std::string_view, std::size_t> in_right;
  std::pair best{left.size(), right.size()};
  const auto consider = [&](std::size_t removed, std::size_t added) {
    if (removed + added < best.first + best.second) best = {removed, added};
  };
  for (std::size_t far = 0; far < best.first + best.second; ++far) {
    if (far < left.size()) in_left.try_emplace(left[far], far);
    if (far < right.size()) in_right.try_emplace(right[far], far);
    if (far < right.size() && in_left.contains(right[far])) consider(in_left[right[far]], far);
    if (far < left.size() && in_right.contains(left[far])) consider(far, in_right[left[far]]);
  }
  return best;
}

/// A simple line diff, which resumes at the nearest common line after each difference. It need not be minimal.
std::vector<PatchRow> rows_of(const PatchLines& old_lines, const PatchLines& new_lines) {
  std::vector<PatchRow> rows;
  for (std::size_t i = 0, j = 0; i < old_lines.size() || j < new_lines.size();) {
    const auto [removed, added] = next_agreement(std::span{old_lines}.subspan(i), std::span{new_lines}.subspan(j));
    for (const std::size_t end = i + removed; i < end; ++i) rows.push_back({'-', old_lines[i], i, j});
    for (const std::size_t end = j + added; j < end; ++j) rows.push_back({'+', new_lines[j], i, j});
    if (removed + added == 0) rows.push_back({' ', old_lines[i], i++, j++});
  }
  return rows;
}

std::string for_people(std::string_view line) {
  std::string text{line.substr(0, line.find_last_not_of("\r\n") + 1)};
  std::ranges::replace(text, '\t', ' ');
  return semantics::printable(text);
}

std::string painted(char sign, const std::string& text, const Style& style) {
  return sign == '+' || sign == '-' ? style.paint(sign == '+' ? Colour::Green : Colour::Red, text) : text;
}

/// Quotes `name`, if need be, in the way that `patch` and `git apply` read.
std::string file_name(const std::string& name) {
  const auto is_plain = [](char c) { return semantics::byte_of(c) > ' ' && c != '"' && c != '\\' && c != '\x7f'; };
  if (std::ranges::all_of(name, is_plain)) return name;
  std::string quoted = "\"";
  for (const char c : name)
    quoted += is_plain(c) || c == ' ' ? std::string{c} : fmt::format("\\{:03o}", semantics::byte_of(c));
  return quoted + "\"";
}

}  // namespace

std::string make_patch(const std::string& path, std::string_view old_text, std::string_view new_text) {
  const std::vector<PatchRow> rows = rows_of(lines_with_ends(old_text), lines_with_ends(new_text));
  const auto is_change = [](const PatchRow& row) { return row.sign != ' '; };
  constexpr std::ptrdiff_t reach = 3;
  std::string patch = fmt::format("--- {0}\n+++ {0}\n", file_name(path));
  for (auto change = std::ranges::find_if(rows, is_change); change != rows.end();) {
    const auto first = change - std::min(reach, change - rows.begin());
    auto last = change;
    while (change != rows.end() && change - last <= 2 * reach) {
      last = change + 1;
      change = std::find_if(last, rows.end(), is_change);
    }
    const std::span<const PatchRow> hunk{first, last + std::min(reach, rows.end() - last)};
    const auto count_without = [&](char sign) {
      return std::ssize(hunk) - std::ranges::count(hunk, sign, &PatchRow::sign);
    };
    patch += fmt::format("@@ -{},{} +{},{} @@\n", first->old_index + 1, count_without('+'), first->new_index + 1,
                         count_without('-'));
    for (const PatchRow& row : hunk)
      patch.append(1, row.sign)
          .append(row.text)
          .append(row.text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  }
  return patch;
}

std::string show_patch(std::string_view patch, const Style& style) {
  std::string shown;
  for (const std::string_view line : lines_with_ends(patch))
    shown += painted(line.front(), for_people(line), style) + "\n";
  return shown;
}

std::string show_changed_lines(const semantics::Source& old_file, std::string_view new_text, const Style& style,
                               std::size_t most) {
  std::string shown;
  std::size_t count = 0;
  bool in_change = false;
  for (const PatchRow& row : rows_of(lines_with_ends(old_file.text()), lines_with_ends(new_text))) {
    const bool starts = !std::exchange(in_change, row.sign != ' ');
    if (row.sign == ' ' || ++count > most) continue;
    if (starts)
      shown +=
          "  " +
          style.paint(Colour::Cyan, fmt::format("{}:{}", semantics::printable(old_file.name()), row.old_index + 1)) +
          "\n";
    shown +=
        "    " +
        painted(row.sign, fmt::format("{} {}", row.sign, abridged(for_people(row.text), style.columns - 6)), style) +
        "\n";
  }
  return count > most ? shown + fmt::format("    ... and {} more lines\n", count - most) : shown;
}

}  // namespace report
