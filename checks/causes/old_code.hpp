// Two things that can be proved of lines that are gone, from the code as it was.
#pragma once

#include <functional>

#include "oracle/diff/diff.hpp"

namespace checks::causes {

/// For each edit that is among blocks which were behind a branch that is never taken, the first edit of those blocks.
/// `old_lines` has the text that each edit's line had.
[[nodiscard]] std::vector<std::optional<std::size_t>> find_unreachable(std::span<const oracle::Edit> edits,
                                                                       std::span<const std::string> old_lines);

/// The line that defined a name, or an empty text.
using DefinitionOf = std::function<std::string(std::string_view name)>;

/// Whether two lines compute one value from the same operands, or from operands that are computed alike.
[[nodiscard]] bool compute_the_same(std::string_view one, std::string_view other, const DefinitionOf& definition_of);

}  // namespace checks::causes
