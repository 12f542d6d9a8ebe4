// Every search can be given a time at which to give up.
#pragma once

#include <chrono>

#include "semantics/limits.hpp"

namespace semantics {

using Clock = std::chrono::steady_clock;
using Deadline = Clock::time_point;

constexpr Deadline no_deadline = Deadline::max();

[[nodiscard]] inline Deadline deadline_after(std::chrono::duration<double> timeout) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(timeout);
}

[[nodiscard]] inline bool has_passed(Deadline deadline) { return deadline != no_deadline && Clock::now() >= deadline; }

/// Throws LimitReached if the deadline has passed.
inline void check_clock(Deadline deadline) {
  if (has_passed(deadline)) throw LimitReached(std::string{out_of_time});
}

/// A slightly later deadline, for short steps that any report needs, such as finding FileCheck's own verdict.
[[nodiscard]] inline Deadline with_grace(Deadline deadline) {
  return deadline == no_deadline ? deadline : deadline + std::chrono::milliseconds{500};
}

}  // namespace semantics
