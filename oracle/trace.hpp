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
  /// Where the block's next search starts, if this step moved that point. For a label's scan, where the block ends.
  std::optional<semantics::Offset> position;
  std::optional<semantics::Match> solvers;  ///< The solver's match, where that is not what greedy found.
  /// The variables that have got another value since the row before, or lost theirs.
  std::vector<std::pair<std::string_view, std::optional<std::string>>> values;
};

/// The solver's match for a directive that greedy failed before reaching.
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
