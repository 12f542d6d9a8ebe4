// Repairs a pitfall. Every repair has been run: greedy passes on this input, and the file is no weaker.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "oracle/explain.hpp"
#include "oracle/repair/proposals.hpp"

namespace oracle {

/// Another FileCheck call on the same check file.
struct OtherRun {
  semantics::Line line;
  semantics::Options options;
};

struct Repair {
  RepairKind kind;
  semantics::Line line;  ///< Of the culprit, in the file as the repairs before this one left it.
};

struct Fix {
  enum class Outcome : std::uint8_t { Repaired, Passing, Mismatch, Doubtful, Unknown, NoRepair };

  Outcome outcome = Outcome::NoRepair;
  std::string text;  ///< Repaired: the whole new file.
  std::vector<Repair> repairs;
  /// The RUN lines that also read a repaired directive. Their output was not there to try.
  std::vector<semantics::Line> shared_with;
};

struct FixRequest {
  const Draft& draft;
  const semantics::Source& input;
  const Explanation& explanation;
  std::vector<OtherRun> other_runs;
  bool despite_doubts = false;
  semantics::Deadline deadline = semantics::no_deadline;
};

[[nodiscard]] Fix find_fix(const FixRequest& request);

}  // namespace oracle
