// Results in plain words. The text and the JSON share them, so each sentence stands by itself.
#pragma once

#include <string>

#include "checks/fix/fix.hpp"
#include "checks/fix/hints.hpp"
#include "checks/pair.hpp"
#include "oracle/explain.hpp"

namespace report::wording {

/// "1 check", "3 checks".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// "lines 3, 4 and 9".
[[nodiscard]] std::string listed(const std::vector<semantics::Line>& lines);

/// "lines 2 and 3, and other.ll:1".
[[nodiscard]] std::string listed(const std::set<checks::RunLine>& lines);

/// "after input line 7", or "at the top of the input" for line 0.
[[nodiscard]] std::string place_after(semantics::Line line);
/// Where a moved line belongs, by a line that it has moved past.
[[nodiscard]] std::string expected_place(const oracle::Edit& moved);

/// `test.ll:7 (CHECK: ret)`.
[[nodiscard]] std::string mention(const checks::Pair& pair, semantics::DirectiveId id);

[[nodiscard]] std::string describe(const checks::Pair& pair, const oracle::Cause& cause);
[[nodiscard]] std::string describe(const checks::Pair& pair, const oracle::Doubt& doubt);
[[nodiscard]] std::string describe(const checks::Pair& pair, const oracle::Conflict& conflict);
/// Like `describe`, but also lists the conflict's other check lines.
[[nodiscard]] std::string summarise(const checks::Pair& pair, const oracle::Conflict& conflict);
/// The same as `describe`, for where the conflict's directives are quoted just above.
[[nodiscard]] std::string describe_briefly(const checks::Pair& pair, const oracle::Conflict& conflict);

[[nodiscard]] std::string describe(const checks::Pair& pair, const oracle::Edit& edit);
[[nodiscard]] std::string describe(const checks::Pair& pair, const checks::Invisible& invisible);
[[nodiscard]] std::string describe(const checks::Hint& hint);
[[nodiscard]] std::string describe(const checks::Pair& pair, const checks::Fix& fix,
                                   const oracle::Explanation& explanation);
/// Names the output lines that a repair takes as correct, though they could be the bug. Empty if there are none.
[[nodiscard]] std::string accepted_output(const checks::Pair& pair, const checks::Fix& fix);
/// A warning that other RUN lines read the repaired checks. Empty if none does.
[[nodiscard]] std::string shared_runs(const checks::Fix& fix);

[[nodiscard]] std::optional<semantics::DirectiveId> label_above(const checks::Pair& pair, semantics::DirectiveId id);

/// What to change in the check file.
[[nodiscard]] std::string advice(const checks::Pair& pair, const oracle::Cause& cause);

}  // namespace report::wording
