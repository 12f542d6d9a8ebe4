// Copies a quirk of FileCheck's regex engine, by which `{{a?|xy}}b` takes only the `b` of `xyb`.
//
// The engine looks for the start of a match no earlier than the last position where it had no partial match under way,
// which it detects by being in its initial set of states. If a pattern opens with alternatives that can be skipped, the
// state after the last alternative is also an initial state. So after `xy`, the engine wrongly concludes that no match
// has begun.
#pragma once

#include <string_view>

#include "semantics/search/program.hpp"

namespace semantics::search {

/// Where FileCheck starts the match whose true start is `leftmost`. For most patterns that is `leftmost` itself.
[[nodiscard]] Offset late_start(const Program& program, std::string_view input, Span range, Offset leftmost);

}  // namespace semantics::search
