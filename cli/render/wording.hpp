// Results in plain words. The text and the JSON share them, so each sentence stands by itself.
#pragma once

#include <string>

#include "cli/pair.hpp"
#include "oracle/explain.hpp"
#include "oracle/repair/fix.hpp"
#include "oracle/repair/hints.hpp"

namespace cli::wording {

/// "1 check", "3 checks".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// "lines 3, 4 and 9".
[[nodiscard]] std::string listed(const std::vector<semantics::Line>& lines);

/// `test.ll:7 (CHECK: ret)`.
[[nodiscard]] std::string mention(const Pair& pair, semantics::DirectiveId id);

[[nodiscard]] std::string describe(const Pair& pair, const oracle::Cause& cause);
[[nodiscard]] std::string describe(const Pair& pair, const oracle::Doubt& doubt);
[[nodiscard]] std::string describe(const Pair& pair, const oracle::Conflict& conflict);
/// The same, with its other members named. Beside a diff, it does not say again what the input has.
[[nodiscard]] std::string summarise(const Pair& pair, oracle::Conflict conflict, bool beside_diff);
/// The same as `describe`, for where the conflict's directives are quoted just above.
[[nodiscard]] std::string describe_briefly(const Pair& pair, const oracle::Conflict& conflict);

[[nodiscard]] std::string describe(const oracle::Edit& edit);
[[nodiscard]] std::string describe(const Pair& pair, const oracle::Invisible& invisible);
[[nodiscard]] std::string describe(const oracle::Hint& hint);
[[nodiscard]] std::string describe(const Pair& pair, const oracle::Fix& fix, const oracle::Explanation& explanation);
/// Names the output lines that a repair takes as correct. Empty if it was right all along.
[[nodiscard]] std::string accepted_output(const Pair& pair, const oracle::Fix& fix);
/// Empty if no other RUN line reads the repaired checks.
[[nodiscard]] std::string shared_runs(const oracle::Fix& fix);

[[nodiscard]] std::optional<semantics::DirectiveId> label_above(const Pair& pair, semantics::DirectiveId id);

/// What to change in the check file.
[[nodiscard]] std::string advice(const Pair& pair, const oracle::Cause& cause);

}  // namespace cli::wording
