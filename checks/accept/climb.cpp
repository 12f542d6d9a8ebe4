#include "checks/accept/climb.hpp"

#include <set>

#include "checks/accept/extent.hpp"

namespace checks::accept {
namespace {

constexpr std::size_t most_rounds = 8;

bool strengthen(const Evidence& evidence, Item& item, const Slip& slip) {
  switch (slip.kind) {
    case Slip::Kind::Changed:
    case Slip::Kind::Swapped:
      return spell_out(evidence, item, slip.span) ||
             (item.room.overlaps(slip.span) && cover(evidence, item, slip.span));
    case Slip::Kind::Restored: return pin_edge(evidence, item) || spell_out(evidence, item, item.room);
    case Slip::Kind::Dropped: return cover(evidence, item, item.room);
    default: return false;
  }
}

}  // namespace

Tried climb(const Evidence& evidence, const Habits& habits, const oracle::OldOutput& old_output, Items items) {
  std::multimap<Line, std::size_t> by_line;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (items[index].matches_output())
      by_line.emplace(evidence.input().line_of(items[index].place.value_or(Span{}).begin), index);
  }
  std::map<std::size_t, Item> before_pins;
  std::set<Line> hopeless;
  Tried tried = try_and_mend(evidence, habits, items);
  for (std::size_t round = 0; round < most_rounds; ++round) {
    bool has_changed = false;
    tried.witnesses = find_witnesses({evidence.pair.file(), tried.draft.value().file(), old_output, evidence.input(),
                                      evidence.pairer.workspace.settings.deadline});
    for (const Witness& witness : *tried.witnesses) {
      if (hopeless.contains(witness.slip.line)) continue;
      const auto [first, last] = by_line.equal_range(witness.slip.line);
      const auto own = std::ranges::subrange{first, last} | std::views::values;
      const bool is_stronger = std::ranges::any_of(own, [&](std::size_t index) {
        if (witness.slip.kind != Slip::Kind::Changed) before_pins.try_emplace(index, items[index]);
        return strengthen(evidence, items[index], witness.slip);
      });
      has_changed = has_changed || is_stronger;
      if (is_stronger) continue;
      hopeless.insert(witness.slip.line);
      for (const std::size_t index : own) {
        const auto old = before_pins.find(index);
        if (old == before_pins.end()) continue;
        has_changed = has_changed || old->second.segments.size() != items[index].segments.size();
        items[index] = old->second;
      }
    }
    if (!has_changed) break;
    try {
      tried = try_and_mend(evidence, habits, items);
    } catch (const UserError&) {
      break;
    }
  }
  return tried;
}

}  // namespace checks::accept
