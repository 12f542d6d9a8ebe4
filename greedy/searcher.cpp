#include "greedy/searcher.hpp"

namespace greedy {

Step& Searcher::search(semantics::DirectiveId id, semantics::Span range) {
  semantics::check_clock(deadline_);
  const semantics::Directive& directive = file_.directives[id];
  step_.outcome = Step::Outcome::Found;
  step_.directive = id;
  step_.label_scan = false;
  step_.round = step_.last_round = 1;
  step_.range = range;
  step_.match.span = {range.end, range.end};
  step_.match.captures.clear();
  step_.faults.clear();
  if (directive.kind == semantics::Kind::EndOfInput) return step_;

  if (!substitution_.evaluate(directive, bindings_)) {
    step_.outcome = Step::Outcome::Unevaluable;
    step_.faults = substitution_.faults();
    return step_;
  }
  operands_.assign(substitution_.texts().begin(), substitution_.texts().end());
  if (const semantics::Match* match = matcher_.first(directive.pattern, operands_, range)) {
    step_.match = *match;
    bind_captures(directive.pattern, *match, input_, bindings_);
  } else {
    step_.outcome = Step::Outcome::NotFound;
  }
  return step_;
}

}  // namespace greedy
