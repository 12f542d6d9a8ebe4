// Edits behind the hints that concern the shape of a test, and not one directive. hints.cpp tries them.
#pragma once

#include "checks/fix/hints.hpp"

namespace checks {

/// A hint, and the edit of the check file that it describes.
struct Suggestion {
  Hint hint;
  std::vector<semantics::Splice> splices;
};

/// If every difference is one value name in place of another, and each function is consistent about it, renames them.
[[nodiscard]] std::optional<Suggestion> rename_values(const Draft& draft, const semantics::Source& input,
                                                      const oracle::Diff& diff);

/// If NOTs match only past the end of the function that their label names, ends their range there.
[[nodiscard]] std::optional<Suggestion> end_nots(const Draft& draft, const semantics::Source& input,
                                                 const oracle::Explanation& explanation);

/// A SAME ends a DAG group, so the DAGs around it must come in order. This joins each such SAME to its DAG.
[[nodiscard]] std::optional<Suggestion> join_sames_to_dags(const Draft& draft);

/// Puts the SAMEs of one line in the order that the line has. Throws LimitReached.
[[nodiscard]] std::optional<Suggestion> reorder_sames(const Draft& draft, const semantics::Source& input,
                                                      const oracle::Diff& diff, semantics::Deadline deadline);

}  // namespace checks
