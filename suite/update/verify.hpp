// New checks are tried before they are written.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "suite/update/rewrite.hpp"

namespace suite::update {

/// Throws Refusal unless greedy passes on each output with the calls' new options, and the audit has no finding on a
/// generated line. Functions that are not `asked` for, and that failed in the old test too, are left out and returned.
[[nodiscard]] std::set<std::string> verify(const semantics::Source& old_test, const Rewritten& rewritten,
                                           const std::vector<MadeCall>& old_calls, const Options& asked);

}  // namespace suite::update
