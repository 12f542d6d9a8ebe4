// Cuts a directive into the segments that it keeps and the text that the output has in place of the others.
#pragma once

#include "checks/accept/item.hpp"

namespace checks::accept {

/// One item for each directive of a row, where the alignment has put it. A directive that has no line is marked as
/// deleted.
[[nodiscard]] Items items_of_row(const Evidence& evidence, oracle::diff::RowId row);

[[nodiscard]] Item item_of_not(const Evidence& evidence, DirectiveId id);

/// A new check for a whole line of the output.
[[nodiscard]] Item item_of_line(const Evidence& evidence, Line line, std::size_t section);

}  // namespace checks::accept
