// Finds the causes of a pitfall (Proposition 12.4.11). In each, one directive (the culprit) takes a match that makes a
// directive (the victim) fail. With `CHECK: a` and `CHECK-NEXT: c` on the lines `a`, `b`, `a`, `c`, the culprit is the
// CHECK, which takes line 1 where line 3 would work, and the victim is the NEXT.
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
  semantics::DirectiveId directive;  ///< The culprit.
  /// The match that FileCheck's search gives the culprit. Nothing if that search passes over every usable match.
  std::optional<semantics::Match> taken;
  bool reached = true;  ///< False if FileCheck fails before it gets to make this choice.
  semantics::Match better;
  semantics::DirectiveId victim;  ///< The directive that fails as a result.
  /// A directive whose `^` matched in mid-line only because the culprit's match ended there.
  std::optional<semantics::DirectiveId> false_anchor;
  bool victim_misplaced = false;  ///< The victim has a match, but on the wrong line.
  /// If the victim fails because the culprit captured the wrong value: the index of that capture in the culprit's
  /// pattern.
  std::optional<std::size_t> capture;
};

[[nodiscard]] std::string_view name_of(Cause::Kind kind);

/// Returns one cause for each directive that has to give up its leftmost match. A directive that moves only because an
/// earlier one moved is not a cause. If the blame passes to an earlier directive (see `Cause::false_anchor`), that
/// directive's match in `assignment` is updated.
[[nodiscard]] std::vector<Cause> find_causes(const semantics::CheckFile& file, std::string_view input,
                                             const GreedyRun& greedy, const std::vector<solver::Departure>& departures,
                                             semantics::Assignment& assignment, semantics::Deadline deadline);

}  // namespace oracle
