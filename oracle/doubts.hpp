// An assignment that meets every check does not prove the output right, since the solver may have read the checks in a
// way that their author never meant. This finds the signs of such a reading, which make a pitfall "doubtful".
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "oracle/greedy_run.hpp"
#include "solver/solver.hpp"

namespace oracle {

struct Doubt {
  enum class Kind : std::uint8_t {
    SplitsWord,      ///< A match cuts a word, as in taking `%1` out of `%12`.
    SkipsMatch,      ///< A COUNT passes over a match, though a NOT of the same pattern asks for no more.
    SiblingAnchor,   ///< A DAG's `^` holds only at the end of another match of its group.
    LabelInBody,     ///< A label leaves a line at the margin for an indented one, which is likely a mere mention.
    LeavesFunction,  ///< A match lies in another function than the one that its label names.
    SkipsForbidden,  ///< The assignment passes over text that a later NOT under the same label forbids.
    LosesLine,       ///< An old output shows that the line on which a check matched is gone, or differs.
  };

  Kind kind;
  semantics::DirectiveId directive;
  semantics::Span span;  ///< The match; for SkipsMatch and SkipsForbidden, the text passed over.
  std::string meant;     ///< LeavesFunction: the function that the label names.
  std::string reached;   ///< LeavesFunction: the function that the match is in.
};

[[nodiscard]] std::vector<Doubt> find_doubts(const semantics::CheckFile& file, std::string_view input,
                                             const GreedyRun& greedy, const solver::Solution& solution,
                                             semantics::Deadline deadline);

/// Restrictions for a second run of the solver, which rule out most doubtful assignments. `doubted` is the first run's
/// assignment. The result refers to `file`, `input` and `greedy`, which must outlive it.
[[nodiscard]] solver::Restrictions restrictions_against_doubts(const semantics::CheckFile& file, std::string_view input,
                                                               const GreedyRun& greedy,
                                                               const semantics::Assignment& doubted);

}  // namespace oracle
