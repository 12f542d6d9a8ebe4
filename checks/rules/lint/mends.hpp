// Applies mends for `lint --fix` and `run --audit --fix`. Lint has no output to run the mended checks on, but the gate
// (edit/gate.hpp) can still tell whether FileCheck would refuse the mended file.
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

/// Drops the findings that the user does not want to see.
using Narrowing = std::function<void(std::vector<QuotedFinding>&)>;

/// Makes each sure mend among `findings`, which are those of `saved`. Nothing if there is none.
[[nodiscard]] std::optional<MendedFile> mend_file(const semantics::Source& saved, FileFindings findings,
                                                  const Selection& selection, const Narrowing& narrow);

/// Makes the mends with which every reader is seen to pass, for `run --audit --fix`. `calls` and `elsewhere` are as in
/// Rewrite. It leaves `remaining` empty, since that takes another audit. Throws LimitReached.
[[nodiscard]] std::optional<MendedFile> mend_passing(const semantics::Source& saved, FileFindings findings,
                                                     const std::vector<Reader>& calls,
                                                     std::span<const Reader> elsewhere, semantics::Deadline deadline);

}  // namespace checks::rules
