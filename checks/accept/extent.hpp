// How much of its line a check covers, and how much of that it leaves to wildcards.
#pragma once

#include "checks/accept/item.hpp"

namespace checks::accept {

[[nodiscard]] Segment regex_segment(std::string regex);
[[nodiscard]] Segment output_segment(const Evidence& evidence, Span span);

[[nodiscard]] bool closes_unopened_bracket(std::string_view text);
/// Just past the `,` or the bracket that ends the operand with which `text` starts.
[[nodiscard]] Offset end_of_operand(std::string_view input, Span text);

/// Gives each changed check the extent that its author would: whole words, closed brackets, and the whole line if the
/// other checks have theirs. A wildcard for a value keeps to one value. `items` are the old directives.
void settle_extents(const Evidence& evidence, Items& items);

/// Makes a check capture the name that its line defines at `origin`. It leaves one alone that spells the name out.
void take_in_definition(const Evidence& evidence, Item& item, Offset origin);

// Each of these returns false if it changes nothing.

/// Makes the check take in `text`, as far as it has room.
bool cover(const Evidence& evidence, Item& item, Span text);
/// Writes out what the check's old regexes match in `text`.
bool spell_out(const Evidence& evidence, Item& item, Span text);
/// A check that has only lost words at an edge still matches the old line. This takes in the next word there, or else
/// anchors it.
bool pin_edge(const Evidence& evidence, Item& item);

}  // namespace checks::accept
