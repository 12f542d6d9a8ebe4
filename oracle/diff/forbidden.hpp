// The matches of the NOTs, once the alignment has said where their neighbours are.
#pragma once

#include "oracle/diff/alignment.hpp"

namespace oracle::diff {

struct ForbiddenText {
  DirectiveId directive;
  Span span;
};

/// If a neighbour of a NOT is missing, the NOT covers the text up to the nearest row that is not. So a violation is
/// never hidden by a failure beside it. Throws LimitReached.
[[nodiscard]] std::vector<ForbiddenText> find_forbidden(Pairer& pairer, const Alignment& alignment);

/// The matches of one NOT in `gap`, with the values of the alignment.
[[nodiscard]] std::vector<ForbiddenText> find_forbidden(Pairer& pairer, const solver::NotCheck& not_check, Span gap);

}  // namespace oracle::diff
