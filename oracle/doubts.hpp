// An assignment is evidence, not an acquittal. These are the ways in which one can hold although the output is wrong.
#pragma once

#include <cstdint>
#include <vector>

#include "oracle/greedy_run.hpp"
#include "solver/solver.hpp"

namespace oracle {

struct Doubt {
  enum class Kind : std::uint8_t {
    SplitsWord,     ///< `%1` out of `%12`.
    SkipsMatch,     ///< A COUNT passes over a match, though a NOT of the same pattern asks for no more.
    SiblingAnchor,  ///< A DAG's `^` holds only at the end of another match of its group.
    LabelInBody,    ///< A label leaves a line at the margin for an indented one, which is likely a mere mention.
  };

  Kind kind;
  semantics::DirectiveId directive;
  semantics::Span span;  ///< The match; for SkipsMatch, the one passed over.
};

[[nodiscard]] std::vector<Doubt> find_doubts(const semantics::CheckFile& file, std::string_view input,
                                             const GreedyRun& greedy, const solver::Solution& solution);

/// Leaves the solver only assignments without doubts. The result refers to all three arguments.
[[nodiscard]] solver::Restrictions beyond_doubt(const semantics::CheckFile& file, std::string_view input,
                                                const GreedyRun& greedy);

}  // namespace oracle
