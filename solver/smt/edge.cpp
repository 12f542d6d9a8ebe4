#include "solver/smt/edge.hpp"

#include <algorithm>

namespace solver::smt {

Edge::Edge(Formula& formula, Section& definitions, Side side, std::vector<Option> options) {
  std::ranges::stable_sort(options, {}, &Option::offset);
  for (const Option& option : options) {
    if (!offsets_.empty() && offsets_.back() == option.offset) continue;
    at_least_.push_back(offsets_.empty() ? always : formula.atom());
    offsets_.push_back(option.offset);
  }
  // With a single offset, the edge is a constant and needs no clauses.
  if (offsets_.size() < 2) return;

  auto option = options.begin();
  for (const semantics::Offset offset : offsets_) {
    definitions.require({at_least(offset + 1)}, {at_least(offset)});
    std::vector<Literal> here;
    for (; option != options.end() && option->offset == offset; ++option) {
      definitions.require({option->chosen}, {side == Side::Begin ? at_most(offset) : at_least(offset)});
      here.push_back(option->chosen);
    }
    definitions.require({at_least(offset), at_most(offset)}, std::move(here));
  }
}

Literal Edge::at_least(semantics::Offset offset) const {
  const auto next = std::ranges::lower_bound(offsets_, offset);
  return next == offsets_.end() ? never : at_least_[static_cast<std::size_t>(next - offsets_.begin())];
}

}  // namespace solver::smt
