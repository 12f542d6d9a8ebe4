// Looks for inputs on which greedy fails though the checks hold.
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
  Decoy edits;              ///< What makes it from the real output, if one was given.
  bool is_minimal = false;  ///< Made up, and no line or byte can be taken out.
  semantics::DirectiveId culprit;
  Explanation explanation;  ///< Of `input`.
};

enum class Outcome : std::uint8_t { Found, Proved, Exhausted };

/// Why the search ended where it did.
enum class Bound : std::uint8_t {
  Candidates,  ///< It tried all that it could think of.
  Work,
  Time,
  NoStart,  ///< It has no input that meets the checks, to start from.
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
  std::vector<Find> finds;  ///< The smallest; or, in file order, the smallest for each culprit.
  Bound bound = Bound::Candidates;
  std::size_t inputs_tried = 0;
  std::size_t directives_tried = 0;
  std::size_t words = 0;  ///< Every row of up to this many of the patterns' strings and line breaks was tried.
};

[[nodiscard]] std::string_view name_of(Outcome outcome);
[[nodiscard]] std::string_view name_of(Bound bound);

/// Unless the deadline passes, the result depends only on the files.
[[nodiscard]] Result hunt(const Request& request);

}  // namespace oracle::hunt
