// A run of Algorithm 12.4.4 as a table, set beside the solver's assignment.
#pragma once

#include <optional>
#include <vector>

#include "oracle/explain.hpp"

namespace oracle {

struct TraceRow {
  greedy::Step step;
  std::size_t block = 1;
  std::size_t check_string = 1;
  /// Where the next search of the block starts, if this step moved that. A scan ends its block there instead.
  std::optional<semantics::Offset> position;
  std::optional<semantics::Match> solvers;  ///< The solver's match, where that is not what greedy found.
};

/// A match of the solver's for a search that greedy never made.
struct Unreached {
  semantics::DirectiveId directive;
  semantics::Match match;
};

struct Trace {
  std::vector<TraceRow> rows;
  std::vector<Unreached> unreached;
};

[[nodiscard]] Trace trace_greedy(const semantics::CheckFile& file, std::string_view input,
                                 const Explanation& explanation);

}  // namespace oracle
