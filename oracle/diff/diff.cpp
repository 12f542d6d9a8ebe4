#include "oracle/diff/diff.hpp"

#include <array>
#include <map>

#include "greedy/greedy.hpp"
#include "oracle/diff/edits.hpp"

namespace oracle {
namespace {

using semantics::Line;

/// The text of an edit is made up by rules of thumb, so the result is put to the test.
bool makes_checks_hold(const semantics::CheckFile& file, const semantics::Source& input, const Diff& diff,
                       semantics::Deadline deadline) try {
  constexpr std::size_t most_lines_tried = 1'000'000;
  if (diff.size() > most_lines_tried) return false;
  const OldOutput old = undone(input, diff, file.options.blanks());
  const std::string_view text = old.text.text();
  return greedy::passes(file, text, semantics::with_grace(deadline)) ||
         solver::solve(file, text, {.deadline = deadline, .wants_conflicts = false}).verdict == solver::Verdict::Holds;
} catch (const semantics::LimitReached&) {
  return false;
}

}  // namespace

std::size_t Diff::size() const {
  std::size_t lines = 0;
  for (const Edit& edit : edits) lines += edit.copies;
  return lines;
}

OldOutput undone(const semantics::Source& input, const Diff& diff, semantics::Blanks blanks) {
  struct OldText {
    std::string_view text;
    std::optional<Line> successor;
  };
  // What each line was, and what came after it. Added lines go in the order of their checks.
  using Slots = semantics::Table<Line, std::vector<OldText>>;
  Slots lines{input.last_line().value() + 2};
  for (const Line line : ids_between(Line{1}, input.last_line() + 1)) lines[line] = {{input.text_of(line), line}};
  std::multimap<std::pair<Line, semantics::DirectiveId>, const Edit*> additions;
  std::multimap<semantics::DirectiveId, const Edit*> moved_sections;
  const auto text_of = [](const Edit& edit) {
    return OldText{edit.text ? std::string_view{*edit.text} : "",
                   edit.op == Edit::Op::Missing ? std::nullopt : std::optional{edit.line}};
  };
  for (const Edit& edit : diff.edits) {
    if (edit.last) {
      moved_sections.emplace(edit.directives.front(), &edit);
      continue;
    }
    const bool is_added = edit.op == Edit::Op::Missing || edit.op == Edit::Op::Moved;
    if (is_added)
      additions.emplace(std::pair{edit.op == Edit::Op::Moved ? edit.after : edit.line, edit.directives.front()}, &edit);
    if (edit.op != Edit::Op::Missing) lines[edit.line].assign(edit.text && !is_added ? 1 : 0, text_of(edit));
  }
  for (const auto& [place, edit] : additions)
    lines[place.first].insert(lines[place.first].end(), edit->copies, text_of(*edit));
  Slots moved{lines.size()};
  for (const auto& [label, edit] : moved_sections) {
    for (const Line line : ids_between(edit->line, edit->last.value_or(edit->line) + 1))
      std::ranges::move(std::exchange(lines[line], {}), std::back_inserter(moved[edit->after]));
  }
  std::string text;
  semantics::Table<Line, std::optional<Line>> successors{1};
  for (const Line line : lines.ids()) {
    std::ranges::move(moved[line], std::back_inserter(lines[line]));
    for (const OldText& each : lines[line]) {
      text.append(each.text).append("\n");
      successors.add(each.successor);
      for (auto more = std::ranges::count(each.text, '\n'); more > 0; --more) successors.add(std::nullopt);
    }
  }
  successors.add(std::nullopt);
  OldOutput old{{"old output", canonical(std::move(text), blanks)}, std::move(successors)};
  for (const Line line : ids_between(Line{1}, old.text.last_line() + 1)) {
    const std::optional<Line> now = old.successors[line];
    if (!now || input.text_of(*now) != old.text.text_of(line)) old.stale.emplace(line, old.text.text_of(line));
  }
  return old;
}

std::string_view name_of(Edit::Op op) {
  constexpr std::array<std::string_view, 5> names{"changed", "missing", "extra", "forbidden", "moved"};
  return names.at(static_cast<std::size_t>(op));
}

Diff find_diff(const semantics::CheckFile& file, const semantics::Source& input, const solver::Solution& solution,
               semantics::Deadline deadline, const semantics::Source* old_input) try {
  solver::Workspace workspace{file, input.text(), {.deadline = deadline}};
  diff::Pairer pairer{workspace, input, old_input};
  const diff::Alignment alignment = align_rows(pairer, solution);
  workspace.settings.deadline = semantics::with_grace(deadline);
  Diff diff = edits_of(pairer, alignment);
  diff.exhaustive = alignment.is_exhaustive;
  diff.complete =
      alignment.sections_aligned == alignment.outline.sections.size() && makes_checks_hold(file, input, diff, deadline);
  return diff;
} catch (const semantics::LimitReached&) {
  return {.exhaustive = false, .complete = false};
}

}  // namespace oracle
