// The conditions under which a repair leaves a check file no weaker, which means that any input that passes the new
// checks also meets the old ones. docs/repairs.md gives the argument for each condition.
#pragma once

#include <string_view>
#include <vector>

#include "semantics/check_file.hpp"

namespace checks::strength {

/// The NOTs, written and implicit, right before a directive or, for a DAG, right before its group.
[[nodiscard]] std::vector<semantics::DirectiveId> nots_before(const semantics::CheckFile& file,
                                                              semantics::DirectiveId id);

/// Whether the text `before` may be put in front of a directive's pattern, and `after` behind it.
[[nodiscard]] bool may_lengthen(const semantics::CheckFile& file, semantics::DirectiveId id, std::string_view before,
                                std::string_view after);

/// Whether `{{^}}` may be put in front of a directive's pattern.
[[nodiscard]] bool may_anchor_start(const semantics::CheckFile& file, semantics::DirectiveId id);

/// Whether a copy of a directive may go in front of it, with a copy of the NOTs before it in between.
[[nodiscard]] bool may_repeat(const semantics::CheckFile& file, semantics::DirectiveId id);

/// Whether two DAGs of one group may change places.
[[nodiscard]] bool may_swap(const semantics::Directive& one, const semantics::Directive& other);

}  // namespace checks::strength
