// The solver against brute force, which also confirms that each conflict is impossible and minimal.
#include <doctest/doctest.h>

#include <algorithm>

#include "oracle/explain.hpp"
#include "semantics/printable.hpp"
#include "semantics/verifier/verifier.hpp"
#include "solver/confirm.hpp"
#include "solver/exact/build_problem.hpp"
#include "solver/smt/session.hpp"
#include "solver/solver.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/each_case.hpp"
#include "tests/support/sample.hpp"

namespace tests {
namespace {

using semantics::DirectiveId;

struct Tally {
  std::size_t passes = 0;
  std::size_t pitfalls = 0;
  std::size_t mismatches = 0;
  std::size_t unknown = 0;
  std::size_t large_conflicts = 0;
};

void check_conflict(const Sample& sample, const solver::Conflict& conflict) {
  std::set<DirectiveId> relaxed;
  for (const DirectiveId id : sample.file().directives.ids()) relaxed.insert(id);
  for (const auto& member : conflict.members) relaxed.erase(member.directive);
  REQUIRE(conflict.minimal);
  REQUIRE_FALSE(brute_force(sample.file(), sample.input, relaxed));
  for (const auto& member : conflict.members) {
    CAPTURE(sample.line_of(member.directive));
    relaxed.insert(member.directive);
    REQUIRE(brute_force(sample.file(), sample.input, relaxed));
    relaxed.erase(member.directive);
  }
}

void check_engines(const Sample& sample, Tally& tally) {
  const bool holds = brute_force(sample.file(), sample.input);
  const solver::Solution solution = solver::solve(sample.file(), sample.input, {});
  const oracle::Explanation explanation =
      oracle::explain(sample.file(), sample.source(), semantics::no_deadline, oracle::Confirmation::None);
  if (solution.verdict == solver::Verdict::Unknown) {
    REQUIRE(solution.limit.find("discards") != std::string::npos);
    ++tally.unknown;
    return;
  }
  REQUIRE((solution.verdict == solver::Verdict::Holds) == holds);
  REQUIRE((explanation.verdict != oracle::Verdict::Mismatch) == holds);  // With Theorem 12.4.9 for a pass.
  REQUIRE(solution.conflicts.empty() == holds);
  for (const solver::Conflict& conflict : solution.conflicts) {
    check_conflict(sample, conflict);
    tally.large_conflicts += conflict.members.size() > 2 ? 1U : 0U;
  }
  if (explanation.verdict == oracle::Verdict::Pitfall) {
    REQUIRE_FALSE(explanation.causes.empty());
    REQUIRE(verify(sample.file(), sample.input, explanation.assignment).empty());
    ++tally.pitfalls;
  } else {
    ++(holds ? tally.passes : tally.mismatches);
  }
}

std::vector<std::string> all_words(const std::vector<std::string>& letters, std::size_t shortest, std::size_t longest) {
  std::vector<std::string> all;
  std::vector<std::string> layer{""};
  for (std::size_t length = 1; length <= longest; ++length) {
    for (const std::string& stem : std::exchange(layer, {})) {
      for (const std::string& letter : letters) layer.push_back(stem + letter);
    }
    if (length >= shortest) all.insert(all.end(), layer.begin(), layer.end());
  }
  return all;
}

TEST_CASE("the solver agrees with brute force on every file of three directives and every input of four bytes") {
  std::vector<std::string> directives;
  for (const std::string kind : {"", "-NEXT", "-SAME", "-NOT", "-DAG", "-LABEL"}) {
    for (const std::string pattern : {"a", "{{[ab]+}}"})
      directives.push_back(("CHECK" + kind).append(": " + pattern + "\n"));
  }
  Tally tally;
  const std::vector<std::string> inputs = all_words({"a", "b", "\n"}, 1, 4);
  for (const std::string& checks : all_words(directives, 1, 3)) {
    Sample sample{checks, ""};
    if (sample.parsed.refusal) continue;
    for (const std::string& input : inputs) {
      sample.input = input;
      INFO(checks, "input: ", semantics::printable(input));
      check_engines(sample, tally);
    }
  }
  CHECK(tally.unknown == 0);
  CHECK(tally.pitfalls > 1000);
}

TEST_CASE("the solver agrees with brute force on random cases of the whole language") {
  Tally tally;
  for_random_cases(12'000, [&](const Sample& sample) { check_engines(sample, tally); });
  MESSAGE(tally.passes, " passes, ", tally.pitfalls, " pitfalls, ", tally.mismatches, " mismatches, ", tally.unknown,
          " unknown");
  CHECK(tally.passes > 1000);
  CHECK(tally.pitfalls > 300);
  CHECK(tally.large_conflicts > 300);
  CHECK(tally.unknown * 50 < tally.mismatches);
}

TEST_CASE("the Boolean encoding, without narrowing, agrees with brute force on random cases") {
  std::size_t held = 0;
  for_random_cases(1'500, [&](const Sample& sample) {
    solver::Workspace workspace{sample.file(), sample.input, {}};
    std::vector<DirectiveId> all;
    std::ranges::copy(sample.file().directives.ids(), std::back_inserter(all));
    const auto problem = build_problem(workspace, solver::exact::scope_of(workspace.model, all),
                                       solver::exact::Detail::Unbounded, 2'000'000);
    const bool holds = solver::smt::Session{workspace, problem}.solve().has_value();
    REQUIRE(holds == brute_force(sample.file(), sample.input));
    held += holds ? 1U : 0U;
  });
  CHECK(held > 200);
}

TEST_CASE("Z3 on the plain encoding agrees with brute force on random cases") {
  std::size_t held = 0;
  for_random_cases(500, [&](const Sample& sample) {
    const solver::Solution solution = solver::solve_with_z3(sample.file(), sample.input, semantics::no_deadline);
    if (solution.verdict == solver::Verdict::Unknown) return;
    REQUIRE((solution.verdict == solver::Verdict::Holds) == brute_force(sample.file(), sample.input));
    held += solution.verdict == solver::Verdict::Holds ? 1U : 0U;
  });
  CHECK(held > 60);
}

TEST_CASE("Z3 confirms each conflict of a random case, and finds a conflict less any one member satisfiable") {
  const solver::Judge judge;
  std::size_t refused = 0;
  for_random_cases(3'000, [&](const Sample& sample) {
    const std::vector<solver::Conflict> conflicts = solver::solve(sample.file(), sample.input, {}).conflicts;
    REQUIRE(judge.confirm(sample.file(), sample.input, conflicts, semantics::no_deadline) ==
            std::vector<bool>(conflicts.size(), true));
    if (conflicts.empty() || conflicts.front().members.size() == 1) return;
    for (std::size_t dropped = 0; dropped < conflicts.front().members.size(); ++dropped, ++refused) {
      solver::Conflict fewer = conflicts.front();
      fewer.members.erase(fewer.members.begin() + static_cast<std::ptrdiff_t>(dropped));
      REQUIRE_THROWS_AS(
          static_cast<void>(judge.confirm(sample.file(), sample.input, {&fewer, 1}, semantics::no_deadline)),
          std::logic_error);
    }
  });
  CHECK(refused > 500);
}

}  // namespace
}  // namespace tests
