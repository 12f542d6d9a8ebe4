// Runs both engines on one pair of files, and compares them.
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
  /// Pass if its checks hold once the conflicts elsewhere are set aside, so that FileCheck's error only follows from
  /// them.
  Verdict verdict = Verdict::Unknown;
};

struct Explanation {
  Verdict verdict = Verdict::Unknown;
  GreedyRun greedy;
  semantics::Assignment assignment;  ///< Verified. In a mismatch, only the blocks that are pitfalls have matches.
  semantics::Assignment partial;     ///< Not verified: the solver's matches for all that is in no conflict.
  std::vector<Cause> causes;
  std::vector<Doubt> doubts;  ///< Empty if some assignment raises none.
  std::vector<Conflict> conflicts;
  std::vector<Block> blocks;
  Diff diff;
  std::string limit;  ///< Why the verdict is unknown, or why the evidence is incomplete.
};

/// Throws std::logic_error if the verifier refuses what either engine found, and LimitReached if not even greedy ends
/// in time.
[[nodiscard]] Explanation explain(const semantics::CheckFile& file, const semantics::Source& input,
                                  semantics::Deadline deadline);

/// The same for a pass or a pitfall. Anything else gets only its verdict.
[[nodiscard]] Explanation find_pitfall(const semantics::CheckFile& file, const semantics::Source& input,
                                       semantics::Deadline deadline);

}  // namespace oracle
