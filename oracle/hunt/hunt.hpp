// `whycheck hunt`: searches for a pitfall, which is an input that meets every check and on which FileCheck still fails.
// It edits a real output if it is given one, and otherwise makes up inputs from the patterns.
//
// From an input that meets the checks, it tries decoys (decoys.hpp) on each directive in turn. For a file of a few
// directives it also tries every short sequence of sample strings. It then deletes lines and bytes of a made-up find
// for as long as the same directive is misled. Each step is limited by the bytes that it may search, and not by time,
// so that every run gives the same result.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "oracle/explain.hpp"
#include "oracle/hunt/decoys.hpp"

namespace oracle::hunt {

struct Find {
  std::string input;        ///< Canonical. Both engines and the verifier have judged it.
  Decoy edits;              ///< The edits that turn the real output into `input`, if a real output was given.
  bool is_minimal = false;  ///< `input` is made up, and was shrunk until no line or byte could be removed.
  semantics::DirectiveId culprit;
  Explanation explanation;  ///< Why FileCheck fails on `input`.
};

enum class Outcome : std::uint8_t { Found, Proved, Exhausted };

/// Why the search ended where it did.
enum class Bound : std::uint8_t {
  Candidates,  ///< Every candidate input was tried.
  Work,
  Time,
  NoStart,  ///< There was no input that meets the checks to start from.
};

struct Request {
  const semantics::CheckFile& file;
  const semantics::Source* real_input = nullptr;  ///< Canonical.
  bool wants_all = false;
  semantics::Deadline deadline = semantics::no_deadline;
  /// Is told how many of the directives have been tried.
  std::function<void(std::size_t done, std::size_t total)> progress = [](std::size_t, std::size_t) {};
};

struct Result {
  Outcome outcome = Outcome::Exhausted;
  std::vector<Find> finds;  ///< The best find, or with `wants_all` the best for each culprit, in file order.
  Bound bound = Bound::Candidates;
  std::size_t inputs_tried = 0;
  std::size_t directives_tried = 0;
  /// The brute-force search tried every concatenation of up to this many pattern samples and line breaks.
  std::size_t words = 0;
};

[[nodiscard]] std::string_view name_of(Outcome outcome);
[[nodiscard]] std::string_view name_of(Bound bound);

/// Unless the deadline passes, the result depends only on the files.
[[nodiscard]] Result hunt(const Request& request);

}  // namespace oracle::hunt
