// The conditions under which a repair leaves a check file no weaker, which means that any input that passes the new
// checks also meets the old ones.
//
// If the repaired file passes, FileCheck's matches meet all of its checks (Theorem 12.4.9). So for each kind of repair
// it is enough to turn those into matches for the old file. After `tighten` and `anchor` they are the same ones, since
// the old regex matches all that the new one does, and an anchor matches no text. After `unlabel`, the label takes the
// CHECK's match, as it may take any. The other kinds are argued below.
#pragma once

#include <string_view>
#include <vector>

#include "semantics/check_file.hpp"

namespace checks::strength {

/// The NOTs, written and implicit, right before a directive or, for a DAG, right before its group.
[[nodiscard]] std::vector<semantics::DirectiveId> nots_before(const semantics::CheckFile& file,
                                                              semantics::DirectiveId id);

/// Whether the text `before` may be put in front of a directive's pattern, and `after` behind it. The old match is the
/// new one without that text. A NOT on that side then searches the text too, so it must be unable to match there, and
/// no `^` nearby may depend on the end that moves.
[[nodiscard]] bool may_lengthen(const semantics::CheckFile& file, semantics::DirectiveId id, std::string_view before,
                                std::string_view after);

/// Whether `{{^}}` may be put in front of a directive's pattern.
[[nodiscard]] bool may_anchor_start(const semantics::CheckFile& file, semantics::DirectiveId id);

/// Whether a copy of a directive may go in front of it, with a copy of the NOTs before it in between. The old file
/// simply drops the extra match, so no line rule, variable, anchor or NOT may depend on that.
[[nodiscard]] bool may_repeat(const semantics::CheckFile& file, semantics::DirectiveId id);

/// Whether two DAGs of one group may change places. A group means the same in any order, except through its variables,
/// `@LINE` and `^`.
[[nodiscard]] bool may_swap(const semantics::Directive& one, const semantics::Directive& other);

}  // namespace checks::strength
