// Algorithm 12.4.8 for one test, given the output of its calls.
#pragma once

#include <string>
#include <vector>

#include "semantics/options.hpp"
#include "suite/run_lines.hpp"
#include "suite/update/options.hpp"

namespace suite::update {

struct MadeCall {
  semantics::Options options;
  std::string output;
};

struct Wishes {
  Options options;  ///< Where they are silent, the test's note speaks.
  bool force = false;
  bool keeps_scope = false;  ///< A note's --function holds even if there is room for checks of the other functions.
};

struct Rewritten {
  std::string text;
  std::size_t functions = 0;
  std::vector<semantics::Line> kept;        ///< The old checks that stay only because nothing replaces them.
  std::vector<semantics::Options> options;  ///< Of each call, as the new RUN lines have them.
};

/// What messages call one of a test's `calls`.
[[nodiscard]] std::string origin_of(const Script& script, std::size_t calls, std::size_t index);

/// Throws Refusal.
[[nodiscard]] Rewritten rewrite(const semantics::Source& test, const std::vector<MadeCall>& calls,
                                const Wishes& wishes);

}  // namespace suite::update
