// A repair is safe if it was right all along: it also passes on the output as that would be without what misled
// FileCheck. This builds those outputs.
#pragma once

#include <string>
#include <vector>

#include "oracle/causes.hpp"

namespace checks {

struct Counterfactual {
  enum class Kind : std::uint8_t {
    WithoutDecoy,  ///< The line that FileCheck took by mistake is gone.
    Reordered,     ///< The lines of a DAG group come in another order.
  };

  Kind kind;
  std::string input;
  /// In the real input: the decoy, or the two lines whose order misled FileCheck.
  std::vector<semantics::Line> lines;
};

/// Each still meets the checks of `file`. There are none if the culprit went wrong within the line that it needs, or
/// if it took a line that another check needs, since then nothing in the output is to blame.
[[nodiscard]] std::vector<Counterfactual> counterfactuals(const semantics::CheckFile& file,
                                                          const semantics::Source& input,
                                                          const semantics::Assignment& assignment,
                                                          const oracle::Cause& cause, semantics::Deadline deadline);

/// Whether FileCheck was misled by a second copy of a line that another check matches, right next to that line. The
/// test counts one such line, so any repair would let a doubled instruction through.
[[nodiscard]] bool is_doubled_line(const semantics::Source& input, const semantics::Assignment& assignment,
                                   const oracle::Cause& cause);

}  // namespace checks
