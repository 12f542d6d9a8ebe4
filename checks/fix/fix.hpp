// Repairs a pitfall. Every repair has been run: greedy passes on this input, and the file is no weaker. A repair that
// is made by default was also right all along, which means that it does not depend on what misled FileCheck.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "checks/edit/gate.hpp"
#include "checks/fix/proposals.hpp"
#include "checks/run_lines/run_lines.hpp"
#include "oracle/explain.hpp"

namespace checks {

struct Repair {
  RepairKind kind;
  semantics::Line line;  ///< Of the culprit, in the file as the repairs before this one left it.
};

/// Output that a repair takes as correct, although it may be the very bug that made the test fail.
struct AcceptedOutput {
  enum class Kind : std::uint8_t {
    Line,   ///< The repaired checks expect, or overlook, the line that FileCheck had taken.
    Order,  ///< They pass only while this line comes before `later`.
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
    NeedsForce,  ///< There is a repair, but it accepts output.
  };

  Outcome outcome = Outcome::NoRepair;
  std::optional<ApprovedText> text;  ///< Repaired and NeedsForce: the whole new file.
  std::vector<Repair> repairs;
  std::vector<AcceptedOutput> accepts;  ///< Empty if the repair was right all along.
  /// The RUN lines that also read a repaired directive. Their output was not there to try.
  std::vector<semantics::Line> shared_with;
};

struct FixRequest {
  const Draft& draft;
  const semantics::Source& input;
  const oracle::Explanation& explanation;
  std::vector<OtherRun> other_runs;
  bool force = false;  ///< Also repair a doubtful pitfall, and accept output if nothing else will do.
  semantics::Deadline deadline = semantics::no_deadline;
};

[[nodiscard]] Fix find_fix(const FixRequest& request);

}  // namespace checks
