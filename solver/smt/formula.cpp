#include "solver/smt/formula.hpp"

#include <algorithm>

namespace solver::smt {

void Section::require(std::vector<Literal> conditions, std::vector<Literal> alternatives) {
  if (std::ranges::count(conditions, never) + std::ranges::count(alternatives, always) > 0) return;
  std::erase(conditions, always);
  std::erase(alternatives, never);
  clauses.push_back({std::move(conditions), std::move(alternatives)});
}

void Formula::add(Section section) {
  std::erase_if(section.at_most_one, [](const auto& literals) { return literals.size() < 2; });
  if (section.clauses.empty() && section.at_most_one.empty()) return;
  if (section.directive) section.name = atom();
  sections.push_back(std::move(section));
}

}  // namespace solver::smt
