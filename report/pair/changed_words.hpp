// Finds the words of a diff's edit in the checks as they are written.
#pragma once

#include <vector>

#include "checks/pair.hpp"
#include "oracle/diff/diff.hpp"

namespace report {

struct ChangedWords {
  semantics::DirectiveId directive;
  std::string_view text;  ///< A view into the directive's pattern.
};

/// An edit's expected side has values in place of variables. Where such a value differs, the whole `[[...]]` is given.
[[nodiscard]] std::vector<ChangedWords> changed_words(const checks::Pair& pair, const oracle::Edit& edit);

}  // namespace report
