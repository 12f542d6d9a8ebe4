// Puts the old directives in the order of the output, with new ones for the lines that need a check.
#pragma once

#include "checks/accept/habits.hpp"

namespace checks::accept {

/// The old directives in their old order. Those that have moved are not yet where they belong.
[[nodiscard]] Items old_items(const Evidence& evidence);

/// Throws LimitReached.
[[nodiscard]] Items arrange(const Evidence& evidence, const Habits& habits, Items old);

/// A new check in a gap would end the range of the NOTs before it. This gives the copies that must follow it. `above`
/// ends with those NOTs.
[[nodiscard]] Items nots_to_repeat(std::span<const Item> above);

}  // namespace checks::accept
