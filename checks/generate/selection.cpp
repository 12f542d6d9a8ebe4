#include "checks/generate/selection.hpp"

#include <algorithm>

namespace checks::generate {

std::vector<outputs::Part*> select_parts(const Scope& scope, Parts& parts,
                                         std::set<const outputs::Part*>& untouchable) {
  const auto is_asked = [&](const outputs::Part& part) {
    const bool is_limited = !scope.asked.functions.empty() || scope.asked.has_filters();
    return part.name.empty() ? !is_limited || (part.kind == outputs::Part::Kind::Text && scope.asked.functions.empty())
                             : scope.asked.covers(part.name);
  };
  const auto is_linked = [&](const outputs::Part& part) {
    const auto carried = scope.carried.find(part.name);
    return carried != scope.carried.end() && carried->second;
  };
  const bool had_all = scope.had_definitions && scope.noted.functions.empty() && !scope.noted.has_filters();
  const std::vector<bool> is_wanted = reachable_if(parts, [&](const outputs::Part& part) {
    return is_asked(part) ||
           (part.name.empty() ? had_all
                              : is_linked(part) || (scope.had_definitions && scope.carried.contains(part.name)));
  });
  Parts kept;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    // A function without a closing line is closed by a NOT, which needs the next function to have a label.
    if (index + 1 < parts.size() && !scope.noted.covers(parts[index + 1].name)) parts[index].is_open_ended = false;
    if (index > 0 && !is_wanted[index - 1]) parts[index].inherits_section = false;
    if (is_wanted[index] || scope.carried.contains(parts[index].name)) kept.push_back(std::move(parts[index]));
  }
  parts = std::move(kept);
  order_by_mention(parts);
  const std::vector<bool> is_needed = reachable_if(parts, is_asked);
  std::vector<outputs::Part*> bound;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    outputs::Part& part = parts[index];
    if (part.name.empty() && !is_needed[index]) untouchable.insert(&part);
    if (!scope.carried.contains(part.name) || is_linked(part)) bound.push_back(&part);
  }
  return bound;
}

}  // namespace checks::generate
