#include "solver/exact/hall.hpp"

#include <algorithm>

namespace solver::exact {
namespace {

/// The fewest offsets such that every span covers one of them, in rising order.
std::vector<Offset> pins_through(std::vector<Span> spans) {
  std::ranges::sort(spans, {}, &Span::end);
  std::vector<Offset> pins;
  for (const Span span : spans) {
    if (pins.empty() || pins.back() < span.begin) pins.push_back(span.end - 1);
  }
  return pins;
}

/// Gives `member` one of its pins, by a breadth-first search for an augmenting path: the holder of a wanted pin may
/// move to another. Returns false if there is no such path.
bool seat(std::size_t member, const std::vector<std::vector<std::size_t>>& options,
          std::vector<std::optional<std::size_t>>& holders) {
  struct Visit {
    std::size_t member;
    std::size_t pin;   ///< The pin that `member` holds now.
    std::size_t from;  ///< The visit that wants that pin.
  };
  std::vector<Visit> visits{{member, 0, 0}};
  std::vector<bool> seen(holders.size());
  for (std::size_t at = 0; at < visits.size(); ++at) {
    for (std::size_t pin : options[visits[at].member]) {
      if (seen[pin]) continue;
      seen[pin] = true;
      if (const auto holder = holders[pin]) {
        visits.push_back({*holder, pin, at});
        continue;
      }
      for (; at != 0; pin = visits[at].pin, at = visits[at].from) holders[pin] = visits[at].member;
      holders[pin] = member;
      return true;
    }
  }
  return false;
}

}  // namespace

bool is_overfull(const Workspace& workspace, const Problem& problem, const Group& group) {
  if (group.size() < 2 || workspace.model.file.options.allow_dag_overlap) return false;
  std::vector<const Slot*> members;
  std::vector<Span> spans;
  for (const SlotId id : group.slots()) {
    const Slot& slot = problem.slots[id];
    if (std::ranges::any_of(slot.candidates, &Span::empty, &Candidate::span)) continue;
    members.push_back(&slot);
    for (const Candidate& each : slot.candidates) spans.push_back(each.span);
  }
  const std::vector<Offset> pins = pins_through(std::move(spans));

  std::vector<std::vector<std::size_t>> options;
  std::vector<std::optional<std::size_t>> holders(pins.size());
  for (const Slot* slot : members) {
    workspace.check_clock();
    std::vector<std::size_t>& own = options.emplace_back();
    for (const Candidate& each : slot->candidates) {
      own.push_back(static_cast<std::size_t>(std::ranges::lower_bound(pins, each.span.begin) - pins.begin()));
    }
    if (!seat(options.size() - 1, options, holders)) return true;
  }
  return false;
}

}  // namespace solver::exact
