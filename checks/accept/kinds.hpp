// Once lines have come, gone and moved, decides which directives are NEXTs.
#pragma once

#include "checks/accept/item.hpp"

namespace checks::accept {

/// `items` are those of one section, in their new order. A line that joins a run of NEXTs gets a NEXT. If the first
/// line of a run has gone, the next one becomes the first. Any other NEXT that has to become plain is a concession.
void settle_kinds(const semantics::Source& input, Items& items);

}  // namespace checks::accept
