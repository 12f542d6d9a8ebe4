// FileCheck's engine starts a match no earlier than the last place where it seemed to have none under way. It misjudges
// that if a pattern opens with alternatives that can be skipped: after the last one, it is in a state that it also
// starts in. So `{{a?|xy}}b` takes only the `b` of `xyb`.
#pragma once

#include <string_view>

#include "semantics/search/program.hpp"

namespace semantics::search {

/// Where FileCheck starts to look for the match whose true start is `leftmost`. Most often it is just there.
[[nodiscard]] Offset late_start(const Program& program, std::string_view input, Span range, Offset leftmost);

}  // namespace semantics::search
