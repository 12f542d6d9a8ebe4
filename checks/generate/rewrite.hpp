// Algorithm 12.4.8 for one test, given the output of its calls.
#pragma once

#include <chrono>
#include <set>
#include <string>
#include <vector>

#include "checks/generate/options.hpp"
#include "checks/run_lines/run_lines.hpp"
#include "semantics/options.hpp"

namespace checks::generate {

/// For each of the steps that run a test's checks. `update` has no --timeout, and real tests need far less.
constexpr std::chrono::minutes time_to_verify{1};

struct MadeCall {
  semantics::Options options;
  std::string output;
};

struct Request {
  Options options;  ///< Where they are silent, the test's note speaks.
  bool force = false;
  bool keeps_scope = false;  ///< A note's --function holds even if there is room for checks of the other functions.
};

struct Rewritten {
  std::string text;
  std::size_t functions = 0;
  std::set<semantics::Line> replaced;       ///< The old checks that are gone.
  std::vector<semantics::Line> kept;        ///< The old checks that stay only because nothing replaces them.
  std::vector<semantics::Options> options;  ///< Of each call, as the new RUN lines have them.
};

/// What messages call one of a test's `calls`.
[[nodiscard]] std::string origin_of(const Script& script, std::size_t calls, std::size_t index);

/// Throws UserError.
[[nodiscard]] Rewritten rewrite(const semantics::Source& test, const std::vector<MadeCall>& calls,
                                const Request& request);

}  // namespace checks::generate
