// Each theorem as a predicate on one check file and one input. The caller makes sure that the case uses only the
// features that the theorem's hypotheses allow.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "greedy/greedy.hpp"
#include "solver/solver.hpp"

namespace theorems {

/// The implementations under test. A unit test can swap in one with a planted bug, to see that a claim catches it.
struct Engines {
  std::function<decltype(greedy::run)> greedy = greedy::run;
  std::function<solver::Solution(const semantics::CheckFile&, std::string_view, const solver::Settings&)> solve =
      solver::solve;
};

/// A tempting but false strengthening of a theorem, such as "after" for "at or after". `--allow` tests one of these to
/// show a counterexample.
enum class Misreading : std::uint8_t { None, StrictlyAfter, ImplicitNotSplits, LabelTextIsSafe, EveryBlockIsChecked };

struct Instance {
  const semantics::CheckFile& file;
  std::string_view input;
  const Engines& engines;
  Misreading misreading = Misreading::None;
};

struct Judgement {
  bool applies = false;      ///< False if the theorem says nothing here, as soundness says nothing of a failure.
  std::string_view failure;  ///< Empty if the claim is true here.
};

using Claim = Judgement (*)(const Instance&);

[[nodiscard]] Judgement greedy_is_sound(const Instance& instance);             ///< 12.4.9
[[nodiscard]] Judgement greedy_is_complete(const Instance& instance);          ///< 12.4.10
[[nodiscard]] Judgement not_orders_dags(const Instance& instance);             ///< 12.4.12
[[nodiscard]] Judgement labels_confine_and_recover(const Instance& instance);  ///< 12.4.13

}  // namespace theorems
