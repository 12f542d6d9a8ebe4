// A repair passes on its input, and leaves the file no weaker: wherever the new file passes, the old one holds.
#include <doctest/doctest.h>

#include <map>
#include <random>

#include "checks/fix/fix.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/each_case.hpp"

namespace tests {
namespace {

constexpr auto no_deadline = semantics::no_deadline;

/// Inputs near one that passes are the likeliest to pass too.
std::string mutated(std::string text, std::mt19937& random) {
  constexpr std::string_view bytes = "aab b\n1";
  for (std::size_t edits = 1 + (random() % 3); edits > 0; --edits) {
    const std::size_t at = random() % (text.size() + 1);
    text.replace(at, random() % 2, random() % 3 == 0 ? 0 : 1, bytes[random() % bytes.size()]);
  }
  return text;
}

TEST_CASE("every repair leaves the file no weaker") {
  std::map<checks::RepairKind, std::size_t> passes;
  std::size_t repaired = 0;
  std::mt19937 random{7};
  for_random_cases(25'000, [&](const Sample& sample) {
    const checks::Draft draft{sample.file().source(), sample.file().options};
    const semantics::Source input = sample.source();
    const oracle::Explanation explanation = oracle::find_pitfall(draft.file(), input, no_deadline);
    if (explanation.verdict != oracle::Verdict::Pitfall) return;
    const checks::Fix fix = checks::find_fix({draft, input, explanation, {}, true, no_deadline});
    if (fix.outcome != checks::Fix::Outcome::Repaired) return;
    ++repaired;
    const checks::Draft mended{{"check", fix.text->after()}, sample.file().options};
    INFO("repaired:\n", fix.text->after());
    REQUIRE(mended.passes(sample.input));
    for (int attempt = 0; attempt < 60; ++attempt) {
      const std::string other = canonical(mutated(sample.input, random), semantics::Blanks::Fold);
      if (!mended.passes(other) || !oracle::run_greedy(mended.file(), other).misled.empty()) continue;
      INFO("other input: ", semantics::printable(other));
      REQUIRE(brute_force(draft.file(), other));
      ++passes[fix.repairs.front().kind];
    }
  });
  CHECK(repaired > 500);
  CHECK(passes.size() == 6);
}

}  // namespace
}  // namespace tests
