#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace oracle {

/// A longest common subsequence, as pairs of indices. Of two very long lines, only the common start and end are paired.
[[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> common_words(std::span<const std::string_view> was,
                                                                            std::span<const std::string_view> is);

}  // namespace oracle
