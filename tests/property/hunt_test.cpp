// Hunt's answers, judged by the brute-force enumerator.
#include "oracle/hunt/hunt.hpp"

#include <doctest/doctest.h>

#include <map>

#include "tests/support/brute_force.hpp"
#include "tests/support/each_case.hpp"

namespace tests {
namespace {

using oracle::hunt::Outcome;

TEST_CASE("what hunt finds is a pitfall, and what it proves has none") {
  std::map<Outcome, std::size_t> outcomes;
  for_random_cases(60, [&](const Sample& sample) {
    const auto is_pitfall = [&](const std::string& input) {
      return !oracle::run_greedy(sample.file(), input).passed && brute_force(sample.file(), input);
    };
    const oracle::hunt::Result result = oracle::hunt::hunt({.file = sample.file()});
    ++outcomes[result.outcome];
    if (result.outcome == Outcome::Proved) REQUIRE_FALSE(is_pitfall(sample.input));
    for (const oracle::hunt::Find& find : result.finds) {
      INFO("found: ", semantics::printable(find.input));
      REQUIRE(is_pitfall(find.input));
    }
  });
  CHECK(outcomes[Outcome::Found] > 20);
  CHECK(outcomes[Outcome::Proved] > 0);
}

}  // namespace
}  // namespace tests
