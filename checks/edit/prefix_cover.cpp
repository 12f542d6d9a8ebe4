#include "checks/edit/prefix_cover.hpp"

#include <algorithm>

namespace checks {
namespace {

/// An exact cover, by backtracking.
bool extend_cover(std::span<const ReadPrefix> prefixes, const CallSet& left, std::vector<const ReadPrefix*>& chosen,
                  std::size_t& steps_left) {
  if (left.empty()) return true;
  for (const ReadPrefix& prefix : prefixes) {
    if (steps_left == 0 || !prefix.readers.contains(*left.begin()) || !std::ranges::includes(left, prefix.readers))
      continue;
    --steps_left;
    CallSet rest;
    std::ranges::set_difference(left, prefix.readers, std::inserter(rest, rest.end()));
    chosen.push_back(&prefix);
    if (extend_cover(prefixes, rest, chosen, steps_left)) return true;
    chosen.pop_back();
  }
  return false;
}

}  // namespace

std::vector<ReadPrefix> prefixes_by_readers(std::span<const std::vector<std::string>> calls) {
  std::vector<ReadPrefix> prefixes;
  for (std::size_t call = 0; call < calls.size(); ++call) {
    for (const std::string& name : calls[call]) {
      const auto known = std::ranges::find(prefixes, name, &ReadPrefix::name);
      (known != prefixes.end() ? *known : prefixes.emplace_back(ReadPrefix{name})).readers.insert(call);
    }
  }
  std::ranges::stable_sort(prefixes, std::greater{}, [](const ReadPrefix& prefix) { return prefix.readers.size(); });
  return prefixes;
}

std::optional<std::vector<const ReadPrefix*>> cover(std::span<const ReadPrefix> prefixes, const CallSet& wanted) {
  std::vector<const ReadPrefix*> chosen;
  std::size_t steps_left = 100'000;
  return extend_cover(prefixes, wanted, chosen, steps_left) ? std::optional{chosen} : std::nullopt;
}

}  // namespace checks
