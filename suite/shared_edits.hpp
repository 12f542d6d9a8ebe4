// One change in a compiler fails many tests in the same way. This finds the edits that their diffs have in common.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "oracle/diff/diff.hpp"

namespace suite {

/// An edit without its position, so that edits from different tests can be compared.
struct Change {
  oracle::Edit::Op op;
  std::string expected;  ///< The words that the checks have and the input lacks.
  std::string actual;    ///< The words that the input has and the checks lack.

  auto operator<=>(const Change&) const = default;
};

[[nodiscard]] std::set<Change> changes_in(const semantics::Source& input, const oracle::Diff& diff);

struct SharedEdit {
  Change change;
  std::vector<std::size_t> failures;  ///< The indices of the failures that have this change; at least two.
  std::size_t alone = 0;              ///< How many of them have no other edit.
};

/// `failures` holds the changes of each failure. The edits that most failures share come first.
[[nodiscard]] std::vector<SharedEdit> find_shared_edits(const std::vector<std::set<Change>>& failures);

}  // namespace suite
