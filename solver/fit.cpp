#include "solver/fit.hpp"

#include <algorithm>

namespace solver {

using semantics::Contexts;

void SiblingMatches::add(Span span) { spans_.insert(std::ranges::upper_bound(spans_, span), span); }

std::optional<Span> SiblingMatches::first_overlapping(Span span) const {
  const auto next = std::ranges::upper_bound(spans_, span.begin, {}, &Span::end);
  return next != spans_.end() && next->overlaps(span) ? std::optional{*next} : std::nullopt;
}

bool SiblingMatches::ends_at(Offset offset) const { return std::ranges::binary_search(spans_, offset, {}, &Span::end); }

bool fits(const Workspace& workspace, StepId step, Span span, Contexts contexts, const Surroundings& around) {
  const Model& model = workspace.model;
  const bool exclusive = !model.file.options.allow_dag_overlap;
  if (span.begin < around.previous_end || (around.scan && around.scan->end < span.end)) return false;
  if (exclusive && around.siblings.first_overlapping(span)) return false;
  if (contexts == Contexts::all()) {
    return model.steps[step].role != Step::Role::Rematch || !around.scan || around.scan->contains(span);
  }

  Contexts starts = Contexts::starting(span.begin == around.previous_end);
  const bool restarts = workspace.dags_may_restart() && around.siblings.ends_at(span.begin);
  if (restarts) starts = starts | Contexts::starting(true);
  if (around.start_is_open) starts = Contexts::all();
  Contexts ends = Contexts::ending(false);
  if (model.may_end_block(step)) ends = around.scan ? Contexts::ending(span.end == around.scan->end) : Contexts::all();
  return contexts.meets(starts & ends);
}

}  // namespace solver
