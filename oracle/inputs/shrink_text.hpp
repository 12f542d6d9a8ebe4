// Test-case reduction for inputs, as used by `hunt` and by the theorems' counterexamples.
#pragma once

#include <functional>
#include <string>

namespace oracle {

/// Cuts lines, and then runs of bytes, out of `text` for as long as `keeps` accepts what is left. It stops early once
/// `is_spent` says so.
[[nodiscard]] std::string shrink_text(
    std::string text, const std::function<bool(const std::string&)>& keeps,
    const std::function<bool()>& is_spent = [] { return false; });

}  // namespace oracle
