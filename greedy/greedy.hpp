// FileCheck's own matching algorithm, in which each directive takes its first match and no choice is taken back.
#pragma once

#include <string_view>

#include "greedy/trace.hpp"
#include "semantics/check_file.hpp"
#include "semantics/deadline.hpp"

namespace greedy {

/// Runs Algorithm 12.4.4 on canonical input, calls `observe` for each step, and tells whether the checks pass. Throws
/// LimitReached.
[[nodiscard]] bool run(const semantics::CheckFile& file, std::string_view input, const Observer& observe,
                       semantics::Deadline deadline = semantics::no_deadline);

/// The same, for part of a file: the variables start with `values`, and not with those of -D.
[[nodiscard]] bool run_from(const semantics::Bindings& values, const semantics::CheckFile& file, std::string_view input,
                            const Observer& observe, semantics::Deadline deadline);

[[nodiscard]] inline bool passes(const semantics::CheckFile& file, std::string_view input,
                                 semantics::Deadline deadline = semantics::no_deadline) {
  return run(file, input, [](const Step&, const semantics::Bindings&) {}, deadline);
}

}  // namespace greedy
