// Lists the other places where each directive could match, for the HTML page to highlight.
#pragma once

#include <vector>

#include "oracle/explain.hpp"

namespace oracle {

struct Candidates {
  std::vector<semantics::Span> spans;
  /// The solver's matches. In a mismatch it leaves the variables of a conflict free, so those that hold only then are
  /// left out.
  std::vector<semantics::Match> solvers;
  bool has_more = false;  ///< Only part of the input was searched, or only the nearest matches are listed.
};

/// For each directive, the matches nearest to the one that the solver gave it, or else to the match of an earlier
/// directive. Variables have the values that they have in the solver's assignment, or else in FileCheck's run. A
/// directive that reads one without a value has none.
[[nodiscard]] semantics::Table<semantics::DirectiveId, Candidates> list_candidates(const semantics::CheckFile& file,
                                                                                   std::string_view input,
                                                                                   const Explanation& explanation,
                                                                                   semantics::Deadline deadline);

}  // namespace oracle
