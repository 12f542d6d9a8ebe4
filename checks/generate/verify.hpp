// Runs newly generated checks on the real output, and audits them, before `whycheck update` writes them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "checks/edit/gate.hpp"
#include "checks/generate/rewrite.hpp"

namespace checks::generate {

struct Verified {
  ApprovedText text;
  /// The functions that the update did not cover, and whose checks already failed in the old test. Their checks were
  /// not run.
  std::set<std::string> still_failing;
  std::vector<Witness> witnesses;  ///< What hand-written checks caught, and those that replace them do not.
};

/// Throws UserError unless the new text passes the gate (edit/gate.hpp), and the audit has no finding on a generated
/// line. New checks can change a test's output, so a test may be rewritten several times. `first` is the rewrite of
/// `original`, and says which old checks may go. `last` is the latest rewrite, whose text is verified.
/// `elsewhere` is as in Rewrite.
[[nodiscard]] Verified verify(const semantics::Source& original, const Rewritten& first, const Rewritten& last,
                              const std::vector<RecordedCall>& calls, const Options& asked,
                              std::span<const Reader> elsewhere);

}  // namespace checks::generate
