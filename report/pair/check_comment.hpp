// A test often says why a check is there, as in `; This call should be inlined.` That is worth showing when it fails.
#pragma once

#include "checks/pair.hpp"

namespace report {

struct CheckComment {
  semantics::Line line;
  std::string text;  ///< Its lines, joined, and without their comment marks.
};

/// The prose right above a directive, or above the few directives that it follows.
[[nodiscard]] std::optional<CheckComment> comment_above(const checks::Pair& pair, semantics::DirectiveId id);

}  // namespace report
