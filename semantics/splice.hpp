// Applies several replacements to a text at once, each given by offsets into the original.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace semantics {

/// Replaces the bytes of a text from `begin` up to `end`.
struct Splice {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

/// The splices must not overlap.
[[nodiscard]] std::string spliced(std::string_view text, std::vector<Splice> splices);

}  // namespace semantics
