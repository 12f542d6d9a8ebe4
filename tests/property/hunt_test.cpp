// Hunt's answers, judged by the brute-force enumerator.
#include <doctest/doctest.h>

#include "oracle/hunt/hunt.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/each_case.hpp"

namespace tests {
namespace {

TEST_CASE("what hunt finds is a pitfall") {
  std::size_t found = 0;
  for_random_cases(40, [&](const Sample& sample) {
    const auto is_pitfall = [&](const std::string& input) {
      return !oracle::run_greedy(sample.file(), input).passed && brute_force(sample.file(), input);
    };
    const oracle::hunt::Result result = oracle::hunt::hunt({.file = sample.file()});
    found += result.finds.size();

    for (const oracle::hunt::Find& find : result.finds) {
      INFO("found: ", semantics::printable(find.input));
      REQUIRE(is_pitfall(find.input));
    }
  });
  CHECK(found > 15);
}

}  // namespace
}  // namespace tests
