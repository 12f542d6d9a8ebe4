// Lists the other places where each directive could match, for the HTML page to highlight.
#pragma once

#include <vector>

#include "oracle/explain.hpp"

namespace oracle {

struct Candidates {
  std::vector<semantics::Span> spans;
  bool has_more = false;  ///< Only part of the input was searched, or only the nearest matches are listed.
};

/// For each directive, the matches nearest to the one that the solver gave it, or else to the match of an earlier
/// directive. Variables have the values that they have in the solver's assignment.
[[nodiscard]] semantics::Table<semantics::DirectiveId, Candidates> list_candidates(const semantics::CheckFile& file,
                                                                                   std::string_view input,
                                                                                   const Explanation& explanation,
                                                                                   semantics::Deadline deadline);

}  // namespace oracle
