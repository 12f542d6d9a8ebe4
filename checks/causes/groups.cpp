#include "checks/causes/groups.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "outputs/instructions.hpp"

namespace checks::causes {
namespace {

constexpr std::size_t many_tests = 8;

/// Equal for templates that differ only in their operation, or in the numbers of a rewording.
std::string family_of(const Shared& shared) {
  Gist gist = shared.gist;
  gist.operation.clear();
  if (gist.op != oracle::Edit::Op::Changed || gist.before.empty()) return key_of(gist);
  gist.before = outputs::without_numbers(gist.before);
  gist.after = outputs::without_numbers(gist.after);
  return gist.before == gist.after ? shared.key : key_of(gist);
}

}  // namespace

std::vector<std::optional<std::size_t>> group_templates(const std::vector<Shared>& templates,
                                                        const std::vector<Tests>& tests, const Tests& with_own) {
  boost::disjoint_sets_with_storage<> groups{templates.size()};
  std::map<std::string, std::size_t> by_family;
  for (std::size_t index = 0; index < templates.size(); ++index) {
    groups.union_set(index, by_family.try_emplace(family_of(templates[index]), index).first->second);
    const auto comes_with = [&](const Tests& others) {
      const auto shared = static_cast<std::size_t>(
          std::ranges::count_if(tests[index], [&](std::size_t test) { return others.contains(test); }));
      const std::size_t most = std::max(others.size(), tests[index].size());
      return most < many_tests ? 2 * shared > most : shared == most;
    };
    groups.union_set(index, static_cast<std::size_t>(std::ranges::find_if(tests, comes_with) - tests.begin()));
  }
  std::map<std::size_t, Tests> all_tests;
  for (std::size_t index = 0; index < templates.size(); ++index)
    all_tests[groups.find_set(index)].insert(tests[index].begin(), tests[index].end());
  std::vector<std::optional<std::size_t>> numbers(templates.size());
  for (std::size_t index = 0; index < templates.size(); ++index) {
    const Tests& own = all_tests.at(groups.find_set(index));
    if (own.size() >= many_tests ||
        std::ranges::count_if(own, [&](std::size_t test) { return !with_own.contains(test); }) > 1)
      numbers[index] = groups.find_set(index);
  }
  return numbers;
}

}  // namespace checks::causes
