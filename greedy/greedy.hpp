#pragma once

#include <string_view>

#include "greedy/trace.hpp"
#include "semantics/check_file.hpp"

namespace greedy {

/// Runs Algorithm 12.4.4 on canonical input, and tells whether it passes.
[[nodiscard]] bool run(const semantics::CheckFile& file, std::string_view input, const Observer& observe);

[[nodiscard]] inline bool passes(const semantics::CheckFile& file, std::string_view input) {
  return run(file, input, [](const Step&, const semantics::Bindings&) {});
}

}  // namespace greedy
