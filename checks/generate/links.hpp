// A check that stays can be tied to one that is replaced: by a variable, by a name such as `!0`, or by a NEXT. The tie
// is part of what the test checks, so it must be kept too.
#pragma once

#include <set>
#include <vector>

#include "checks/edit/marks.hpp"
#include "checks/generate/replaced.hpp"
#include "outputs/function.hpp"

namespace checks::generate {

using MarkSet = std::set<const Mark*>;

/// Throws UserError, which names the kept checks, if one shares a variable with a removed check, or has a removed NEXT
/// or SAME right after it. `checks` are all of the test's, in order.
void refuse_to_cut_links(const std::vector<Mark>& checks, const MarkSet& kept, const MarkSet& removed);

/// Takes the lines that kept checks match out of the definitions, and out of the data around a function in assembly.
///
/// Generated checks capture a name such as `!0` or `.LCPI0_0`, so that it may change. If a kept check spells that name
/// or matches its definition, they must spell it too, or a function could refer to anything else. This drops those
/// mentions.
void make_room_for(const std::vector<Unreplaced>& kept, std::vector<outputs::Part>& parts);

}  // namespace checks::generate
