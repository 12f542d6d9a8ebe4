// Applies mends for `lint --fix`. Lint has no output to run the mended checks on, but the gate (edit/gate.hpp) can
// still tell whether FileCheck would refuse the mended file.
#pragma once

#include <optional>
#include <vector>

#include "checks/edit/gate.hpp"
#include "checks/rules/apply_rules.hpp"
#include "checks/rules/lint/test_file.hpp"

namespace checks::rules {

/// Tries the sure mends in memory. Each one that the gate objects to loses `is_sure`, and its message says why.
void withdraw_harmful_mends(const TestFile& test, std::vector<Finding>& findings);

struct MendedFile {
  ApprovedText text;
  std::vector<QuotedFinding> mended;
  FileFindings remaining;
};

/// Makes each sure mend among `findings`, which are those of `saved`. Nothing if there is none.
[[nodiscard]] std::optional<MendedFile> mend_file(const semantics::Source& saved, FileFindings findings,
                                                  const Selection& selection);

}  // namespace checks::rules
