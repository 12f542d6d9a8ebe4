// Repairs a pitfall by editing the check file. Every repair has been run, so FileCheck passes on this input, and it
// leaves the checks no weaker. Without --force, a repair must also be "right all along": it passes on the input without
// what misled FileCheck (see counterfactual.hpp).
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "checks/edit/gate.hpp"
#include "checks/fix/proposals.hpp"
#include "oracle/explain.hpp"

namespace checks {

struct Repair {
  RepairKind kind;
  semantics::Line line;  ///< The line of the repaired directive, in the file as the earlier repairs left it.
};

/// Output that a repair takes as correct, although it may be the very bug that made the test fail.
struct AcceptedOutput {
  enum class Kind : std::uint8_t {
    Line,   ///< The repaired checks expect, or overlook, the line that FileCheck had taken.
    Order,  ///< The repaired checks pass only while `line` comes before `later`.
  };

  Kind kind;
  semantics::Line line;
  semantics::Line later;

  auto operator<=>(const AcceptedOutput&) const = default;
};

struct Fix {
  enum class Outcome : std::uint8_t {
    Repaired,
    Passing,
    Mismatch,
    Doubtful,
    Unknown,
    NoRepair,
    NeedsForce,  ///< There is a repair, but it could hide a bug: see `accepts`.
  };

  Outcome outcome = Outcome::NoRepair;
  std::optional<ApprovedText> text;  ///< Repaired and NeedsForce: the whole new file.
  std::vector<Repair> repairs;
  std::vector<AcceptedOutput> accepts;  ///< Empty if the repair was right all along.
};

struct FixRequest {
  const Draft& draft;
  const semantics::Source& input;
  const oracle::Explanation& explanation;
  std::span<const Reader> elsewhere;  ///< The RUN lines of other tests that name the check file.
  bool force = false;  ///< Also repair a doubtful pitfall, and fall back on a repair that could hide a bug.
  semantics::Deadline deadline = semantics::no_deadline;
};

[[nodiscard]] Fix find_fix(const FixRequest& request);

}  // namespace checks
