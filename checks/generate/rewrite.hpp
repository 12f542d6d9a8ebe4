// Computes the new text of one test for `whycheck update` (Algorithm 12.4.8), from the output that its RUN lines gave
// FileCheck. It decides which old checks go, generates new ones and places them. verify.hpp then tries the result.
#pragma once

#include <chrono>
#include <set>
#include <string>
#include <vector>

#include "checks/generate/options.hpp"
#include "checks/run_lines/run_lines.hpp"
#include "semantics/options.hpp"

namespace checks::generate {

/// The time limit for each step that runs a test's checks. `update` has no --timeout, and real tests need far less.
constexpr std::chrono::minutes time_to_verify{1};

/// A FileCheck call that running the test really made, and the tool output that was its input.
struct RecordedCall {
  semantics::Options options;
  std::string output;
};

struct Request {
  /// From the command line. An option that is not given there is taken from the test's first-line note.
  Options options;
  bool force = false;
  /// Keep to the functions that the note lists. Otherwise an update without --function covers all functions, unless
  /// that would replace hand-written checks without `force`.
  bool keeps_scope = false;
};

struct Rewritten {
  std::string text;
  std::size_t functions = 0;
  std::set<semantics::Line> replaced;       ///< The lines of the old checks that were removed.
  std::vector<semantics::Line> kept;        ///< The old checks that stay only because nothing replaces them.
  std::vector<semantics::Options> options;  ///< Each call's options, as the new RUN lines have them.
  /// For each call, the lines of its output that must have a check. Unless the update is limited, that is all but
  /// noise.
  std::vector<std::vector<semantics::Line>> must_match;
  std::size_t text_lines = 0;  ///< How many lines between functions the format does not know, and are checked as text.
  std::vector<std::string> added_prefixes;
  bool replaces_hand_written = false;
};

/// How messages refer to call number `index` out of `calls`: "the RUN line on line 3", or else "FileCheck call 2".
[[nodiscard]] std::string origin_of(const Script& script, std::size_t calls, std::size_t index);

/// Throws UserError.
[[nodiscard]] Rewritten rewrite(const semantics::Source& test, const std::vector<RecordedCall>& calls,
                                const Request& request);

}  // namespace checks::generate
