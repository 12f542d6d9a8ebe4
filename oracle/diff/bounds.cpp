#include "oracle/diff/bounds.hpp"

#include <algorithm>
#include <limits>

namespace oracle::diff {
namespace {

using semantics::Kind;

constexpr Cost unreachable = std::numeric_limits<Cost>::max() / 4;

}  // namespace

bool may_span_lines(const solver::Model& model, StepId step) {
  const semantics::Pattern& pattern = model.directive_of(step).pattern;
  return !pattern.empty_line && std::ranges::any_of(pattern.pieces, [](const semantics::Piece& piece) {
    return piece.regex != nullptr && piece.regex->alphabet['\n'];
  });
}

Bounds::Bounds(solver::Workspace& workspace, const semantics::Source& input, const Segment& segment)
    : workspace_(workspace), input_(input), segment_(segment), width_(segment.last_line - segment.first_line + 1) {
  const std::size_t steps = segment.steps.size();
  if (steps < 2 || steps * width_ > most_cells) return;
  table_.resize((steps + 1) * width_);
  past_sames_.assign(steps + 1, steps);
  for (std::size_t index = steps; index-- > 0;) {
    workspace.check_clock();
    past_sames_[index] = directive(index).kind == Kind::Same ? past_sames_[index + 1] : index;
    fill_row(index);
  }
}

Cost Bounds::from(std::size_t index, Line line, bool edited) const {
  if (table_.empty()) return 0;
  const std::size_t column = std::clamp(line, segment_.first_line, segment_.last_line) - segment_.first_line;
  return table_[((edited ? past_sames_[index] : index) * width_) + column];
}

void Bounds::fill_row(std::size_t index) {
  const Kind kind = directive(index).kind;
  if (kind == Kind::EndOfInput) return;
  const bool pinned = segment_.pinned && index + 1 == segment_.steps.size();
  const bool roams = may_span_lines(workspace_.model, segment_.steps[index]);
  const std::vector<Line>& lines = lines_of(index);
  auto match = lines.rbegin();
  // The best that a later line offers: for any directive, and for a NEXT, which pays for each line that it passes.
  Cost anywhere = unreachable;
  Cost passing = unreachable;
  for (std::size_t column = width_; column-- > 0;) {
    const Line line = segment_.first_line + column;
    const bool matches = match != lines.rend() && *match == line;
    match += matches ? 1 : 0;
    const Cost edited = 1 + from(index + 1, line, true);
    Cost here = matches ? std::min(edited, from(index + 1, line)) : edited;
    if (kind == Kind::Dag || roams) here = from(index + 1, line) + (kind == Kind::Dag && lines.empty() ? 1 : 0);
    if (pinned && line != segment_.last_line) here = unreachable;
    anywhere = std::min(anywhere, here);

    Cost& bound = table_[(index * width_) + column];
    bound = anywhere;
    if (kind == Kind::Same && !roams) bound = std::min(here, edited);
    if ((kind == Kind::Next || kind == Kind::Empty) && !roams)
      bound = pinned && column + 1 < width_ ? passing : std::min(passing, edited);
    passing = std::min(passing + 1, here);
  }
}

const std::vector<Line>& Bounds::lines_of(std::size_t index) {
  const solver::Step& step = workspace_.model.steps[segment_.steps[index]];
  const auto [entry, is_new] = lines_.try_emplace(step.directive);
  std::vector<Line>& lines = entry->second;
  if (!is_new) return lines;

  std::vector<semantics::Operand> operands;
  for (const solver::Use& use : step.uses) {
    const solver::Origin& origin = use.origins.empty() ? solver::Origin{} : use.origins.front();
    if (use.piece->regex != nullptr || origin.kind == solver::Origin::Kind::Capture) {
      operands.push_back(workspace_.wildcard_of(use));
    } else {
      operands.emplace_back(std::string_view{use.origins.front().constant});
    }
  }
  const semantics::Pattern& pattern = directive(index).pattern;
  const Offset end = may_span_lines(workspace_.model, segment_.steps[index]) ? workspace_.input_end()
                                                                             : input_.span_of(segment_.last_line).end;
  for (Line line = std::max(segment_.first_line, Line{1}); line <= segment_.last_line; ++line) {
    if (pattern.empty_line) {
      if (input_.span_of(line).empty() && line != Line{1}) lines.push_back(line);
      continue;
    }
    const Match* match = workspace_.matcher.first(pattern, operands, {input_.span_of(line).begin, end});
    if (match == nullptr) break;
    line = input_.line_of(match->span.begin);
    if (line <= segment_.last_line) lines.push_back(line);
  }
  return lines;
}

}  // namespace oracle::diff
