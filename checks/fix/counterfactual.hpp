// Builds variants of the input that lack what misled FileCheck: the line that it took by mistake is removed, or the
// lines of a DAG group are reordered. A repair that also passes on these variants does not depend on the misleading
// text, which might itself be a compiler bug. Such a repair is called "right all along".
#pragma once

#include <string>
#include <vector>

#include "oracle/causes.hpp"

namespace checks {

struct Counterfactual {
  enum class Kind : std::uint8_t {
    WithoutDecoy,  ///< The line that FileCheck took by mistake is gone.
    WithoutRival,  ///< The line that the repair would take is gone. It is a variant only if the old checks then pass.
    Reordered,     ///< The lines of a DAG group come in another order.
  };

  Kind kind;
  std::string input;
  /// Line numbers in the real input: the line that was removed, or the two lines whose order misled FileCheck.
  std::vector<semantics::Line> lines;
};

/// The variants for one cause. Each still meets the checks of `file`. There are none if the culprit's wrong match is on
/// the same line as the right one, or on a line that another check needs, since then no line of the output is to blame.
[[nodiscard]] std::vector<Counterfactual> counterfactuals(const semantics::CheckFile& file,
                                                          const semantics::Source& input,
                                                          const semantics::Assignment& assignment,
                                                          const oracle::Cause& cause, semantics::Deadline deadline);

/// Whether the repair would capture another value of the same line, such as the second argument for the first. Nothing
/// in the output is then new, and a use of the wrong value would look just the same.
[[nodiscard]] bool moves_capture_along_line(const semantics::Source& input, const oracle::Cause& cause);

/// Whether FileCheck was misled by a duplicate right next to a line that another check matches, such as a second
/// `call @free`. The test expects only one such line, so any repair would let a duplicated instruction through.
[[nodiscard]] bool is_doubled_line(const semantics::Source& input, const semantics::Assignment& assignment,
                                   const oracle::Cause& cause);

}  // namespace checks
