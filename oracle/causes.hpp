// Proposition 12.4.11: which choice of greedy's lost an assignment, and in what way.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "oracle/greedy_run.hpp"
#include "solver/solver.hpp"

namespace oracle {

struct Cause {
  enum class Kind : std::uint8_t { Next, Same, Not, Dag, Regex, Capture, Label };

  Kind kind = Kind::Next;
  semantics::DirectiveId directive;       ///< That chose wrongly.
  std::optional<semantics::Match> taken;  ///< Nothing if its search passes over every match that would do.
  bool reached = true;                    ///< False if FileCheck fails before it gets to make this choice.
  semantics::Match better;
  semantics::DirectiveId victim;                       ///< That fails because of it.
  std::optional<semantics::DirectiveId> false_anchor;  ///< Its `^` held only because the culprit's match ended there.
  bool victim_misplaced = false;                       ///< The victim has a match, but on the wrong line.
  /// The definition whose value the victim cannot use, if that is how it fails, by its place among the directive's
  /// definitions.
  std::optional<std::size_t> capture;
};

[[nodiscard]] std::string_view name_of(Cause::Kind kind);

/// One for each directive that must leave its leftmost match. Those that merely follow it are no causes.
/// Where an earlier directive is the better one to blame, its match in `assignment` is moved to suit.
[[nodiscard]] std::vector<Cause> find_causes(const semantics::CheckFile& file, std::string_view input,
                                             const GreedyRun& greedy, const std::vector<solver::Departure>& departures,
                                             semantics::Assignment& assignment, semantics::Deadline deadline);

}  // namespace oracle
