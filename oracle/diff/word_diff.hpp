#pragma once

#include <string_view>
#include <vector>

#include "semantics/text.hpp"

namespace oracle {

/// The words of each text that the other lacks, as disjoint spans in order.
struct WordDiff {
  std::vector<semantics::Span> in_expected;
  std::vector<semantics::Span> in_actual;
  /// How many separate places differ. With one, the spans are each other's counterparts.
  std::size_t places = 0;
};

[[nodiscard]] WordDiff diff_words(std::string_view expected, std::string_view actual);

}  // namespace oracle
