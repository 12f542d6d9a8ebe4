// The core of `whycheck explain`: runs FileCheck's greedy algorithm on a check file and an input and, if that fails,
// asks the solver whether any assignment of matches to directives meets every check.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "oracle/causes.hpp"
#include "oracle/conflicts.hpp"
#include "oracle/diff/diff.hpp"
#include "oracle/doubts.hpp"
#include "oracle/greedy_run.hpp"

namespace oracle {

enum class Verdict : std::uint8_t {
  Pass,      ///< Greedy passes.
  Pitfall,   ///< Greedy fails, though an assignment exists.
  Mismatch,  ///< No assignment exists.
  Unknown,
};

[[nodiscard]] std::string_view name_of(Verdict verdict);

/// The directives after one label, up to and including the next, where FileCheck or the solver found a failure.
struct Block {
  semantics::DirectiveId first;
  semantics::DirectiveId last;
  /// Pass means a knock-on failure: FileCheck reports an error in this block, but its checks hold once the conflicts in
  /// other blocks are set aside.
  Verdict verdict = Verdict::Unknown;
};

struct Explanation {
  Verdict verdict = Verdict::Unknown;
  GreedyRun greedy;
  semantics::Assignment assignment;  ///< Verified. In a mismatch, only the blocks that are pitfalls have matches.
  /// The solver's matches for the directives that are in no conflict. They are not verified.
  semantics::Assignment partial;
  std::vector<Cause> causes;
  std::vector<Doubt> doubts;  ///< Empty if an assignment without doubts was found.
  std::vector<Conflict> conflicts;
  std::vector<Block> blocks;
  Diff diff;
  bool asked_z3 = true;  ///< If false, no conflict is confirmed, for want of trying.
  std::string limit;     ///< Why the verdict is unknown, or why the evidence is incomplete.
};

/// How Z3 confirms the conflicts. Starting it takes longer than all the rest does for a small file.
enum class Confirmation : std::uint8_t { InTurn, OnAnotherThread, None };

/// Throws std::logic_error if the verifier or Z3 refuses what an engine found, and LimitReached if not even greedy ends
/// in time. `old_input` is as in `find_diff`.
[[nodiscard]] Explanation explain(const semantics::CheckFile& file, const semantics::Source& input,
                                  semantics::Deadline deadline, Confirmation confirmation = Confirmation::InTurn,
                                  const semantics::Source* old_input = nullptr);

/// A cheaper `explain`, for callers that need details only of a pitfall. Any other result has just its verdict and
/// `limit`.
[[nodiscard]] Explanation find_pitfall(const semantics::CheckFile& file, const semantics::Source& input,
                                       semantics::Deadline deadline);

}  // namespace oracle
