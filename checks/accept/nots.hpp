// Keeps the NOTs alive. One can no longer fail if it has a name that the tool has stopped printing, or if the checks
// around it move and leave it another range.
#pragma once

#include "checks/accept/item.hpp"

namespace checks::accept {

/// A NOT that has the old words of a changed check gets a twin with the new ones. If a name such as `@malloc` or
/// `vector.splat` is gone from the whole output, the NOT gets the new name instead.
void follow_changes_in_nots(const Evidence& evidence, Items& items);

/// A NOT holds between the lines of its old neighbours, wherever those are now. This repeats it in each gap between
/// them, or marks the move as a concession if the forbidden text is there. `old` and `items` are one section, before
/// and after it was arranged.
void keep_ranges_of_nots(const Evidence& evidence, const Items& old, Items& items);

}  // namespace checks::accept
