// What each theorem says of one case that has the right features.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "greedy/greedy.hpp"
#include "solver/solver.hpp"

namespace theorems {

/// What is put to the test. A test can swap in an engine with a bug.
struct Engines {
  std::function<decltype(greedy::run)> greedy = greedy::run;
  std::function<solver::Solution(const semantics::CheckFile&, std::string_view, const solver::Settings&)> solve =
      solver::solve;
};

/// A way to read a statement as saying more than it does.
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
