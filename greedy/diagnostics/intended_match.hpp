// FileCheck's fuzzy match, which suggests a place in the input for a pattern that was not found.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace greedy {

/// Where in `range` FileCheck puts "possible intended match here" for a pattern with the source text `example`.
///
/// Each position among the first 4,096 that is not a blank scores the edit distance between the example and the input
/// from there, cut to the example's length and at the line's end, plus 0.01 for each line break passed. The lowest
/// score wins, and the earliest on a tie. It is shown if it is under 50 and not at the start.
[[nodiscard]] std::optional<std::size_t> intended_match(std::string_view example, std::string_view range);

}  // namespace greedy
