#pragma once

#include <vector>

#include "oracle/explain.hpp"

namespace oracle {

struct Candidates {
  std::vector<semantics::Span> spans;
  bool has_more = false;  ///< Only part of the input was searched, or only the nearest matches are listed.
};

/// Where each directive could match, with the values of the solver's assignment, near where it was looked for.
[[nodiscard]] semantics::Table<semantics::DirectiveId, Candidates> list_candidates(const semantics::CheckFile& file,
                                                                                   std::string_view input,
                                                                                   const Explanation& explanation,
                                                                                   semantics::Deadline deadline);

}  // namespace oracle
