// `lint --fix`. There is no output to try a mend on, but the gate can tell that FileCheck would refuse the result.
#pragma once

#include <optional>
#include <vector>

#include "checks/edit/gate.hpp"
#include "checks/rules/apply_rules.hpp"
#include "checks/rules/lint/test_file.hpp"

namespace checks::rules {

/// Makes the sure mends in memory, and takes those that the gate objects to off the list of sure ones.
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
