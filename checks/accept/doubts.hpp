// A line that does not closely resemble its hand-written check may have been there all along, while the check's own
// line is gone. No witness can show that, since the old output is only inferred.
#pragma once

#include "checks/accept/item.hpp"

namespace checks::accept {

/// Marks those edits as concessions, unless a NEXT shows that the line is new, or another check has the same change.
/// `items` are the old directives.
void doubt_unlike_lines(const Evidence& evidence, Items& items);

}  // namespace checks::accept
