// Writes the pattern of each item. It follows the variables from item to item as FileCheck will, so that a value is
// written as the variable that holds it, and a variable whose definition is gone is defined where it is first used.
#pragma once

#include "checks/accept/habits.hpp"

namespace checks::accept {

struct Wording {
  std::optional<std::string> pattern;  ///< Nothing if the item keeps the pattern of its source.
  std::vector<std::string> captures;   ///< The text that each definition in the pattern must match.
  std::vector<std::size_t> needs;      ///< The items whose edits this one relies on, by index.
  std::vector<DirectiveId> follows;    ///< The old directives whose definitions it no longer reads.
  bool lacks_value = false;            ///< It reads a variable that nothing defines any more.
};

/// One for each item.
[[nodiscard]] std::vector<Wording> write_patterns(const Evidence& evidence, const Habits& habits, const Items& items);

}  // namespace checks::accept
