// Findings in plain words. The text and the JSON share them, so each sentence stands by itself.
#pragma once

#include <string>

#include "cli/pair.hpp"
#include "oracle/explain.hpp"

namespace cli::wording {

/// "1 check", "3 checks".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

/// `test.ll:7 (CHECK: ret)`.
[[nodiscard]] std::string mention(const Pair& pair, semantics::DirectiveId id);

[[nodiscard]] std::string describe(const Pair& pair, const oracle::Cause& cause);
[[nodiscard]] std::string describe(const Pair& pair, const oracle::Doubt& doubt);
[[nodiscard]] std::string describe(const Pair& pair, const oracle::Conflict& conflict);
/// The same, for where the conflict's directives are quoted just above.
[[nodiscard]] std::string describe_briefly(const Pair& pair, const oracle::Conflict& conflict);

/// What to change in the check file.
[[nodiscard]] std::string advice(const Pair& pair, const oracle::Cause& cause);

}  // namespace cli::wording
