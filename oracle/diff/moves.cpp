#include "oracle/diff/moves.hpp"

#include <algorithm>

namespace oracle::diff {
namespace {

using semantics::Kind;

/// A changed line that is still recognisable is likelier than a missing one, and that than a line replaced outright.
namespace penalty {
constexpr std::uint64_t not_the_solvers = 1;
constexpr std::uint64_t least_change = 100;
constexpr std::uint64_t change_range = 400;
constexpr std::uint64_t overruling = 550;
constexpr std::uint64_t extra = 600;
constexpr std::uint64_t faint_likeness = 620;
constexpr std::uint64_t missing = 650;
constexpr std::uint64_t replacement = 900;
}  // namespace penalty

constexpr std::size_t lines_in_sight = 16;
constexpr std::size_t most_near_lines = 3;
constexpr std::size_t most_lines_compared = 2000;

Span hull_of(const std::vector<Span>& spans) {
  Span hull = spans.front();
  for (const Span span : spans) hull = hull.hull(span);
  return hull;
}

/// Scans have no place of their own in the input.
StepId next_in_input(const solver::Model& model, StepId step) {
  const bool is_scan = step + 1 != model.steps.end_id() && model.steps[step + 1].role == solver::Step::Role::Scan;
  return step + (is_scan ? 2 : 1);
}

}  // namespace

bool only_order_follows(const solver::Model& model, StepId step) {
  const StepId next = next_in_input(model, step);
  if (next == model.steps.end_id()) return true;
  const solver::StageId stage = model.steps[next].stage;
  return stage != model.steps[step].stage && !model.line_rule(stage) && model.stages[stage].nots.empty();
}

void Extender::extend(const PartialAlignment& way, const Move* past, std::size_t index, Cost limit, std::size_t most,
                      std::vector<PartialAlignment>& into) {
  way_ = &way;
  past_ = past;
  index_ = index;
  step_ = segment_.steps[index];
  limit_ = limit;
  most_ = most;
  into_ = &into;
  switch (model_.directive_of(step_).kind) {
    case Kind::EndOfInput: end_input(); break;
    case Kind::Same: on_same_line(); break;
    case Kind::Next:
    case Kind::Empty: on_next_line(); break;
    default: on_any_line(); break;
  }
}

void Extender::on_same_line() {
  const Cursor& cursor = way_->cursor;
  if (cursor.inserted) {
    PartialAlignment next = begin_move(Move::Kind::Missing, cursor.line, 0);
    next.last.joins = true;
    next.penalty += penalty::missing;
    next.environment = values_.after(next.environment, step_, {}, std::nullopt);
    offer(std::move(next));
  } else if (match(cursor.line, 0) == 0) {
    change(cursor.line, 0);
  }
}

void Extender::on_next_line() {
  const Line first = way_->cursor.line + 1;
  const std::vector<Line>& lines = bounds_.lines_of(index_);
  for (Line line = is_pinned() ? std::max(first, segment_.last_line) : first; line <= segment_.last_line; ++line) {
    const std::size_t skipped = line - first;
    if (way_->cost + skipped > limit_) {
      least_dropped = std::min(least_dropped, static_cast<Cost>(way_->cost + skipped));
      break;
    }
    const bool matched = std::ranges::binary_search(lines, line) && match(line, skipped) > 0;
    if (!matched && (is_pinned() || line < segment_.last_line || !segment_.pinned)) change(line, skipped);
  }
  if (!is_pinned() || first > segment_.last_line) insert_after(way_->cursor.line);
}

void Extender::on_any_line() {
  const Line first = way_->cursor.line + (way_->cursor.inserted ? 1 : 0);
  if (is_pinned() && first <= segment_.last_line) {
    if (match(segment_.last_line, 0) == 0) change(segment_.last_line, 0);
    return;
  }
  // The rest of the current line is tried in any case, since a `^` holds at its start.
  const solver::Step& step = model_.steps[step_];
  const bool first_will_do = !is_dag() && step.uses.empty() && !model_.directive_of(step_).pattern.has_definition() &&
                             only_order_follows(model_, step_);
  std::size_t found = first <= segment_.last_line ? match(first, 0) : 0;
  const std::vector<Line>& lines = bounds_.lines_of(index_);
  for (auto line = std::ranges::upper_bound(lines, first); line != lines.end() && (found == 0 || !first_will_do);
       ++line) {
    if (found >= most_ && *line != probe_.solvers_line(step_)) {
      least_dropped = std::min(least_dropped, way_->cost + bounds_.from(index_ + 1, *line));
    } else {
      found += match(*line, 0);
    }
  }
  if (has_line_beside_not(first)) return;
  change_near_lines(first);
  insert_anywhere();
}

/// A second copy of a line can shut forbidden text out of a NOT's gap with one edit, but that explains nothing. So
/// beside a NOT, a step must take its own line if that costs the later steps nothing.
bool Extender::has_line_beside_not(Line first) {
  const auto has_nots = [&](StepId id) {
    return id != model_.steps.end_id() && !model_.stages[model_.steps[id].stage].nots.empty();
  };
  if (is_dag() || (!has_nots(step_) && !has_nots(next_in_input(model_, step_)))) return false;
  const std::vector<Line>& lines = bounds_.lines_of(index_);
  const auto own = std::ranges::find_if(std::ranges::lower_bound(lines, first), lines.end(), [&](Line line) {
    return bounds_.from(index_ + 1, line) > bounds_.from(index_ + 1, first, true) ||
           !probe_.fits(step_, open_part(line), *way_->environment).empty();
  });
  return own != lines.end() && bounds_.from(index_ + 1, *own) <= bounds_.from(index_ + 1, first, true);
}

/// Any other line would do no better than a new one.
void Extender::change_near_lines(Line first) {
  std::vector<std::pair<double, Line>> near;
  for (Line line = first; line <= std::min(segment_.last_line, first + most_lines_compared); ++line) {
    const Span text = open_part(line);
    if (!is_affordable(1, line, true) || !probe_.may_be_near(step_, text, *way_->environment)) continue;
    const Change& found = probe_.change(step_, text, *way_->environment);
    const auto is_taken = [&](Span taken) { return taken.overlaps(found.region); };
    if (found.unlikeness <= 1 && std::ranges::none_of(way_->group, is_taken)) near.emplace_back(found.unlikeness, line);
    // No later line can rank above these, and among thousands of equal lines, looking on would be most of the work.
    if (near.size() == most_near_lines && std::ranges::max(near).first <= 0) break;
  }
  std::ranges::sort(near);
  for (const auto& [unlikeness, line] : near | std::views::take(most_near_lines)) change(line, 0);
  // Between two matches on one line, there is no room for a new line.
  const bool is_near = std::ranges::count(near, first, &std::pair<double, Line>::second) > 0;
  if (!is_dag() && !way_->cursor.inserted && !is_near && !open_part(first).empty() && way_->cursor.offset != Offset{})
    change(first, 0);
}

void Extender::insert_anywhere() {
  const Cursor& cursor = way_->cursor;
  const bool at_top = cursor.offset == Offset{} && !cursor.inserted && past_->before == nullptr;
  Line first = at_top ? Line{} : cursor.line;
  if (!way_->group.empty()) first = std::max(first, input_.line_of(hull_of(way_->group).end));
  const bool ends_stage = step_ + 1 == model_.stages[model_.steps[step_].stage].end;
  const Line last = !ends_stage || only_order_follows(model_, step_)
                        ? first
                        : std::min(segment_.last_line - (segment_.pinned ? 1 : 0), input_.last_line());
  const std::size_t before = into_->size();
  insert_after(first);
  const std::vector<Line>& own = bounds_.lines_of(index_);
  for (Line line = first + 1; line <= last; ++line) {
    // A second copy would hide the lines in between at the price of one edit, but the line is plainly not missing.
    const auto above = std::ranges::upper_bound(own, line);
    if (above != own.begin() && *(above - 1) > first && line - *(above - 1) <= lines_in_sight) continue;
    if (into_->size() - before < most_) {
      insert_after(line);
    } else {
      least_dropped = std::min(least_dropped, way_->cost + 1 + bounds_.from(index_ + 1, line, true));
    }
  }
}

void Extender::end_input() {
  PartialAlignment next = begin_move(Move::Kind::Passed, segment_.last_line, 0);
  close_gap(next, segment_.end);
  offer(std::move(next));
}

/// Returns how many ways it matched without overruling a value.
std::size_t Extender::match(Line line, std::size_t skipped) {
  if (!is_affordable(static_cast<Cost>(skipped), line, way_->cursor.edited && line == way_->cursor.line)) return 0;
  // Nothing can come after the position behind the final LF without making it a line.
  if (line > input_.last_line() && !is_pinned() && !is_last_match()) return 0;
  Span range = open_part(line);
  if (may_span_lines(model_, step_))
    range.end = is_pinned() ? Offset{input_.text().size()} : std::max(range.begin, segment_.end);
  std::size_t plain = 0;
  while (range.begin <= range.end) {
    std::optional<Offset> retry;
    for (const Fit& fit : probe_.fits(step_, range, *way_->environment)) {
      const auto taken = model_.file.options.allow_dag_overlap
                             ? way_->group.end()
                             : std::ranges::upper_bound(way_->group, fit.span.begin, {}, &Span::end);
      if (taken != way_->group.end() && taken->overlaps(fit.span)) {
        retry = taken->end;
        continue;
      }
      PartialAlignment next = begin_move(Move::Kind::Matched, line, skipped);
      const std::size_t overruled = values_.overrule(*next.environment, fit.settings, next.overruled);
      plain += overruled == 0 ? 1 : 0;
      next.last.settings = fit.settings;
      finish(std::move(next), fit.span, static_cast<Cost>(overruled),
             (overruled * penalty::overruling) + (fit.is_solvers ? 0 : penalty::not_the_solvers));
    }
    if (plain > 0 || !retry || *retry <= range.begin || input_.line_of(*retry) != line) break;
    range.begin = *retry;
  }
  return plain;
}

void Extender::change(Line line, std::size_t skipped) {
  const Kind kind = model_.directive_of(step_).kind;
  const bool joins = kind == Kind::Same && way_->cursor.edited;
  const bool is_past_end = input_.span_of(line).begin.value() == input_.text().size();
  if ((is_past_end && kind != Kind::Same && !is_pinned()) ||
      !is_affordable(static_cast<Cost>(skipped + (joins ? 0 : 1)), line, true))
    return;
  const Span text = open_part(line);
  const Change& found = probe_.change(step_, text, *way_->environment);
  PartialAlignment next = begin_move(Move::Kind::Changed, line, skipped);
  next.last.joins = joins;
  next.last.settings = found.settings;
  // On a line that other directives have matched, text that is nothing like the pattern is kept, and added to.
  const bool adds =
      found.unlikeness > 1 && line == way_->cursor.line && !model_.directive_of(step_).pattern.has_anchor();
  constexpr double faint = 0.9;
  const std::uint64_t likeness =
      found.unlikeness > faint
          ? penalty::faint_likeness
          : static_cast<std::uint64_t>(found.unlikeness * penalty::change_range) + penalty::least_change;
  finish(std::move(next), adds ? Span{text.begin, text.begin} : found.region, joins ? 0 : 1,
         found.unlikeness > 1 ? penalty::replacement : likeness);
}

void Extender::insert_after(Line line) {
  if (!is_affordable(1, line, true)) return;
  const Offset at = line == Line{} ? Offset{} : input_.span_of(line).end;
  finish(begin_move(Move::Kind::Missing, line, 0), {at, at}, 1, penalty::missing);
}

void Extender::finish(PartialAlignment next, Span span, Cost cost, std::uint64_t added_penalty) {
  const Move::Kind kind = next.last.kind;
  next.last.span = span;
  next.cost += cost;
  next.penalty += added_penalty;
  next.environment = values_.after(next.environment, step_, next.last.settings,
                                   kind == Move::Kind::Matched ? std::optional{next.last.line} : std::nullopt);
  if (is_dag()) {
    finish_in_group(std::move(next), span);
    return;
  }
  close_gap(next, span.begin);
  const bool stays_edited = way_->cursor.edited && !way_->cursor.inserted && next.last.line == way_->cursor.line;
  next.cursor = {kind == Move::Kind::Matched ? input_.line_of(span.end) : next.last.line, span.end,
                 kind == Move::Kind::Missing, kind != Move::Kind::Matched || stays_edited};
  offer(std::move(next));
}

/// The lines that a group lacks all go after its last match.
void Extender::finish_in_group(PartialAlignment next, Span span) {
  const bool is_missing = next.last.kind == Move::Kind::Missing;
  next.group_lacks = next.group_lacks || is_missing;
  if (!is_missing) next.group.insert(std::ranges::upper_bound(next.group, span), span);
  if (step_ + 1 == model_.stages[model_.steps[step_].stage].end) {
    const Span hull = next.group.empty() ? span : hull_of(next.group);
    close_gap(next, hull.begin);
    const Line line = is_missing ? next.last.line : input_.line_of(hull.end);
    next.cursor = {line, next.group_lacks && line != Line{} ? input_.span_of(line).end : hull.end, next.group_lacks,
                   next.group_lacks};
    next.group.clear();
    next.group_lacks = false;
  }
  offer(std::move(next));
}

/// Each line with a NOT's match costs an edit, unless it is extra and goes anyway.
void Extender::close_gap(PartialAlignment& next, Offset end) {
  const solver::StageId stage = model_.steps[step_].stage;
  if (model_.stages[stage].nots.empty() || end < way_->cursor.offset) return;
  next.last.forbidden = probe_.forbidden(stage, {way_->cursor.offset, end}, *next.environment);
  std::erase_if(next.last.forbidden, [&](const NotMatch& each) {
    const Line line = input_.line_of(each.span.begin);
    return line < next.last.line && line + next.last.lines_skipped >= next.last.line;
  });
  Line counted;
  for (const NotMatch& each : next.last.forbidden) {
    if (std::exchange(counted, input_.line_of(each.span.begin)) == input_.line_of(each.span.begin)) continue;
    ++next.cost;
    next.penalty += penalty::least_change;
  }
}

void Extender::offer(PartialAlignment next) {
  const Line line = next.group.empty() ? next.cursor.line : input_.line_of(hull_of(next.group).end);
  next.estimate = next.cost + bounds_.from(index_ + 1, line, next.cursor.edited);
  if (next.estimate <= limit_) {
    into_->push_back(std::move(next));
  } else {
    least_dropped = std::min(least_dropped, next.estimate);
  }
}

bool Extender::is_affordable(Cost cost, Line line, bool edited) {
  const bool roams = is_dag() || may_span_lines(model_, step_);
  const Cost estimate = way_->cost + cost + (roams ? 0 : bounds_.from(index_ + 1, line, edited));
  if (estimate > limit_) least_dropped = std::min(least_dropped, estimate);
  return estimate <= limit_;
}

/// What is left of a line between the cursor and the step that the segment is pinned to.
Span Extender::open_part(Line line) const {
  Span text = input_.span_of(line);
  if (!way_->cursor.inserted) text.begin = std::clamp(way_->cursor.offset, text.begin, text.end);
  if (!is_pinned()) text.end = std::clamp(segment_.end, text.begin, text.end);
  return text;
}

bool Extender::is_last_match() const {
  const StepId next = next_in_input(model_, step_);
  return next == model_.steps.end_id() || !model_.steps[next].has_pattern();
}

PartialAlignment Extender::begin_move(Move::Kind kind, Line line, std::size_t skipped) const {
  return {.cost = static_cast<Cost>(way_->cost + skipped),
          .penalty = way_->penalty + (skipped * penalty::extra),
          .cursor = way_->cursor,
          .group = way_->group,
          .group_lacks = way_->group_lacks,
          .environment = way_->environment,
          .overruled = way_->overruled,
          .last = {.kind = kind, .step = step_, .line = line, .lines_skipped = skipped, .before = past_}};
}

}  // namespace oracle::diff
