// One change in a compiler fails many tests in the same way. This finds the edits that their diffs have in common.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "oracle/diff/diff.hpp"

namespace suite {

/// What an edit does, apart from where.
struct Change {
  oracle::Edit::Op op;
  std::string expected;  ///< The words that the checks have and the input lacks.
  std::string actual;    ///< The reverse.

  auto operator<=>(const Change&) const = default;
};

[[nodiscard]] std::set<Change> changes_in(const semantics::Source& input, const oracle::Diff& diff);

struct SharedEdit {
  Change change;
  std::vector<std::size_t> failures;  ///< At least two indices.
  std::size_t alone = 0;              ///< How many of them have no other edit.
};

/// From the changes of each failure. The widest shared come first.
[[nodiscard]] std::vector<SharedEdit> find_shared_edits(const std::vector<std::set<Change>>& failures);

}  // namespace suite
