// A NOT of a name that the tool no longer prints can never fail, so a rename must reach the NOTs too.
#pragma once

#include "checks/accept/item.hpp"

namespace checks::accept {

/// Where a check has a new word for one that is gone from the whole output, the NOTs get the new word. A symbol, such
/// as
/// `@malloc` or `vector.splat`, is replaced in every NOT. For a word such as `mul`, which the tool may still print one
/// day, the NOTs of that function stay and get a twin.
void rename_in_nots(const Evidence& evidence, Items& items);

}  // namespace checks::accept
