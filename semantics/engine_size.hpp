// FileCheck has two regex engines, and chooses by the size of the pattern. They differ where several anchors must hold
// at one position, so matching FileCheck exactly means predicting that choice.
#pragma once

#include "semantics/pattern.hpp"

namespace semantics {

/// Whether FileCheck runs `pattern` on its small engine. `value_bytes` is the total size of the values that it uses.
[[nodiscard]] bool is_small(const Pattern& pattern, std::size_t value_bytes);

}  // namespace semantics
