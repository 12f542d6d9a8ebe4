// A theorem that no bug could refute would test nothing. Each mutant is greedy.cpp with one line changed by mutate.py.
#include <doctest/doctest.h>

#include <algorithm>

#include "theorems/theorems.hpp"

namespace greedy {
decltype(run) ignores_line_rules, skips_a_byte, restarts_dag_groups, stops_at_a_failure;
}  // namespace greedy

namespace tests {
namespace {

std::string refutation(std::string_view number, const theorems::Engines& engines) {
  const std::vector<theorems::Theorem> all = theorems::all_theorems();
  const auto found =
      run_experiment(*std::ranges::find(all, number, &theorems::Theorem::number), nullptr, {}, engines).counterexample;
  return found ? found->shrunk.checks() : "";
}

TEST_CASE("a planted bug in greedy refutes the theorem that it breaks") {
  CHECK(refutation("12.4.9", {.greedy = greedy::ignores_line_rules}) == "CHECK: a\nCHECK-NEXT: a\n");
  CHECK(refutation("12.4.10", {.greedy = greedy::skips_a_byte}) == "CHECK: a\nCHECK: a\n");
  CHECK(refutation("12.4.12", {.greedy = greedy::restarts_dag_groups}) == "CHECK-DAG: a\nCHECK-NOT: a\nCHECK-DAG: a\n");
  CHECK(refutation("12.4.13", {.greedy = greedy::stops_at_a_failure}) == "CHECK: a\nCHECK-LABEL: a\nCHECK: a\n");
}

TEST_CASE("a planted bug in the solver refutes completeness") {
  const auto blind_to_last_byte = [](const semantics::CheckFile& file, std::string_view input,
                                     const solver::Settings& settings) {
    return solver::solve(file, input.substr(0, input.size() - 1), settings);
  };
  CHECK(refutation("12.4.10", {.solve = blind_to_last_byte}) == "CHECK: a\n");
  CHECK(refutation("12.4.10", {}).empty());
}

}  // namespace
}  // namespace tests
