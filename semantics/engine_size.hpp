// FileCheck has two regex engines, chosen by the size of the pattern. They differ in how anchors follow each other.
#pragma once

#include "semantics/pattern.hpp"

namespace semantics {

/// Whether the engine for small patterns runs it. `value_bytes` is the size of all that its uses stand for.
[[nodiscard]] bool is_small(const Pattern& pattern, std::size_t value_bytes);

}  // namespace semantics
