// When a rewrite leaves a check file no weaker. docs/repairs.md gives the argument for each condition.
#pragma once

#include <string_view>
#include <vector>

#include "semantics/check_file.hpp"

namespace checks::strength {

/// The NOTs, written and implicit, in the gap before a directive's stage.
[[nodiscard]] std::vector<semantics::DirectiveId> nots_before(const semantics::CheckFile& file,
                                                              semantics::DirectiveId id);

/// Whether a directive may also ask for `before` in front of its match, and `after` behind it.
[[nodiscard]] bool may_lengthen(const semantics::CheckFile& file, semantics::DirectiveId id, std::string_view before,
                                std::string_view after);

/// Whether a directive may also ask for the start of a line.
[[nodiscard]] bool may_anchor_start(const semantics::CheckFile& file, semantics::DirectiveId id);

/// Whether a copy of a directive may go in front of it, with a copy of the NOTs before it in between.
[[nodiscard]] bool may_repeat(const semantics::CheckFile& file, semantics::DirectiveId id);

/// Whether two DAGs of one group may change places.
[[nodiscard]] bool may_swap(const semantics::Directive& one, const semantics::Directive& other);

}  // namespace checks::strength
