// Is an edit weaker? It is if the new checks pass a slip in the new output that the old checks caught in the
// corresponding place of the old output. Such a slip is a witness: anyone can run FileCheck on it.
#pragma once

#include "checks/strength/slips.hpp"
#include "oracle/diff/diff.hpp"

namespace checks {

struct Witness {
  Slip slip;              ///< In the new output.
  std::string shown;      ///< As Slip::shown, but the pattern of the check if its line is gone.
  semantics::Line check;  ///< The line of the old check that is concerned. 0 for an implicit NOT, or for all checks.
};

/// For checks that still pass on `output`, which is canonical.
[[nodiscard]] oracle::OldOutput unchanged(const semantics::Source& output);

struct StrengthQuestion {
  const semantics::CheckFile& old_checks;
  const semantics::CheckFile& new_checks;
  const oracle::OldOutput& old_output;
  const semantics::Source& new_output;  ///< Canonical. Checks that fail on it have no witness.
  semantics::Deadline deadline = semantics::no_deadline;
  bool heeds_names = true;  ///< If not, a slip does not count if it only names another value or block.
};

/// At most one for each line whose text or check has changed. Throws LimitReached.
[[nodiscard]] std::vector<Witness> find_witnesses(const StrengthQuestion& question);

}  // namespace checks
