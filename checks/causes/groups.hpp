// Decides which templates are one cause, and which are no cause at all.
#pragma once

#include "checks/causes/learn.hpp"

namespace checks::causes {

using Tests = std::set<std::size_t>;

/// For each template, a number that it shares with the others of its cause: those that differ only in their numbers or
/// their operation, and those that it comes with. A template that a few tests have, and that
/// could mend at most one of them, is more likely a side effect, and gets none. `tests` are those of each template, and
/// `with_own` those that have a change which no template accounts for.
[[nodiscard]] std::vector<std::optional<std::size_t>> group_templates(const std::vector<Shared>& templates,
                                                                      const std::vector<Tests>& tests,
                                                                      const Tests& with_own);

}  // namespace checks::causes
