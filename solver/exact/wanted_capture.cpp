#include "solver/exact/wanted_capture.hpp"

#include <algorithm>
#include <set>

namespace solver::exact {
namespace {

using semantics::Piece;

constexpr std::size_t most_use_matches = 20'000;

bool is_wide(const Piece& piece) {
  return piece.kind == Piece::Kind::Regex && piece.regex->varies_in_length && piece.regex->alphabet[' '];
}

/// Every text that the use matches anywhere, whatever the other uses in its pattern hold.
std::optional<semantics::Choices> texts_of_use(Workspace& workspace, StepId reader, const Use& use) try {
  const semantics::Pattern& pattern = workspace.model.directive_of(reader).pattern;
  std::vector<semantics::Operand> operands;
  for (const Use& each : workspace.model.steps[reader].uses) {
    if (each.piece->regex == nullptr && each.origins.front().kind != Origin::Kind::Capture) {
      operands.emplace_back(std::string_view{each.origins.front().constant});
    } else if (each.piece->regex == nullptr && !workspace.model.definition_of(each.origins.front()).regex->has_anchor) {
      operands.push_back(workspace.wildcard_of(each));
    } else {
      return std::nullopt;
    }
  }
  semantics::Sweep sweep{.window = semantics::whole(workspace.input),
                         .last_start = workspace.input_end(),
                         .every_start = false,
                         .tracked = {static_cast<std::size_t>(use.piece - pattern.pieces.data())}};
  std::set<std::string_view> texts;
  std::size_t seen = 0;
  workspace.matcher.each(pattern, operands, sweep, [&](const semantics::Occurrence& found) {
    if (++seen > most_use_matches) throw LimitReached("the use can match in too many ways");
    texts.insert(slice(workspace.input, found.tracked.front()));
  });
  return semantics::Choices{texts.begin(), texts.end()};
} catch (const LimitReached&) {
  return std::nullopt;
}

bool reads_plain_regexes(const Model& model, StepId reader) {
  return std::ranges::all_of(model.steps[reader].uses, [&](const Use& use) {
    return std::ranges::all_of(use.origins, [&](const Origin& origin) {
      if (origin.kind != Origin::Kind::Capture) return true;
      const semantics::Regex* regex = model.definition_of(origin).regex;
      return regex != nullptr && !regex->has_backreference;
    });
  });
}

/// On short lines, listing every split costs less than looking at the use.
bool may_match_long_line(Workspace& workspace, const semantics::Pattern& pattern) {
  const auto longest = std::ranges::max_element(pattern.pieces, {}, [](const Piece& piece) {
    return piece.kind == Piece::Kind::Literal ? piece.text.size() : 0;
  });
  const std::string_view literal = longest->kind == Piece::Kind::Literal ? longest->text : "";
  return std::ranges::any_of(workspace.long_lines(),
                             [&](std::string_view line) { return semantics::contains(line, literal); });
}

}  // namespace

std::optional<WantedCapture> wanted_capture(Workspace& workspace, const Problem& problem, SlotId id,
                                            const Request& request) {
  const Model& model = workspace.model;
  const Slot& slot = problem.slots[id];
  const semantics::Pattern& pattern = model.directive_of(slot.step).pattern;
  const auto column = std::ranges::find_if(
      slot.columns, [&](Column each) { return each.defines && is_wide(pattern.pieces[each.piece]); });
  if (column == slot.columns.end() || std::ranges::count_if(pattern.pieces, is_wide) < 3 || pattern.ignore_case ||
      pattern.has_written_backreference() ||
      std::ranges::count(pattern.pieces, Piece::Kind::Backreference, &Piece::kind) > 0 ||
      !may_match_long_line(workspace, pattern))
    return std::nullopt;
  for (const SlotId reader : ids_between(id + 1, problem.slots.end_id())) {
    const StepId step = problem.slots[reader].step;
    for (std::size_t at = 0; at < request.inputs[reader].size(); ++at) {
      const Use& use = model.steps[step].uses[at];
      const bool reads_it = use.piece->kind == Piece::Kind::StringUse &&
                            use.origins.front().kind == Origin::Kind::Capture &&
                            use.origins.front().step == slot.step && use.origins.front().piece == column->piece;
      auto texts = reads_it && reads_plain_regexes(model, step) ? texts_of_use(workspace, step, use) : std::nullopt;
      if (!texts) continue;
      WantedCapture wanted{{pattern.pieces.begin(), pattern.pieces.end()}, 0, std::move(*texts)};
      wanted.operand =
          static_cast<std::size_t>(std::ranges::count_if(pattern.pieces.first(column->piece), &Piece::is_use));
      wanted.pieces[column->piece].kind = Piece::Kind::StringUse;
      return wanted;
    }
  }
  return std::nullopt;
}

}  // namespace solver::exact
