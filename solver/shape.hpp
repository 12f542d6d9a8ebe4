// In a file of look-alike functions, the same few directives conflict again and again. Each such question concerns the
// whole input, so answering them all afresh would take quadratic time.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "solver/model.hpp"

namespace solver {

/// Two sets of directives with the same shape can either both be met, or neither, if all others are relaxed. Nothing if
/// the set has a label, which makes it one of a kind, or if its members are far apart. `directives` must be sorted.
[[nodiscard]] std::optional<std::string> shape_of(const Model& model, std::span<const DirectiveId> directives);

}  // namespace solver
