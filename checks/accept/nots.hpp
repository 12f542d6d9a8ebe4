// Keeps the NOTs alive. One can no longer fail if it has a name that the tool has stopped printing, or if the checks
// around it move and leave it another range.
#pragma once

#include "checks/accept/item.hpp"

namespace checks::accept {

/// Where a check has a new word for one that is gone from the whole output, the NOTs get the new word. A symbol, such
/// as
/// `@malloc` or `vector.splat`, is replaced in every NOT. For a word such as `mul`, which the tool may still print one
/// day, the NOTs of that function stay and get a twin.
void rename_in_nots(const Evidence& evidence, Items& items);

/// A NOT holds between the lines of its old neighbours, wherever those are now. This repeats it in each gap between
/// them, or marks the move as a concession if the forbidden text is there. `old` and `items` are one section, before
/// and after it was arranged.
void keep_ranges_of_nots(const Evidence& evidence, const Items& old, Items& items);

}  // namespace checks::accept
