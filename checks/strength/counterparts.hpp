// Tells which words of a new line stand for which words of the line that it used to be.
#pragma once

#include <optional>
#include <vector>

#include "outputs/reading.hpp"

namespace checks {

/// A word of the new line. The spans are into the two outputs.
struct Counterparts {
  outputs::Token word;
  std::optional<semantics::Span> same;  ///< The old word that it is.
  /// The old words whose place it has taken, or that were like it and have left their place.
  std::vector<semantics::Span> replaced;
  std::optional<semantics::Offset> inserted_at;  ///< Where it would be in the old line, if it replaces nothing.
};

[[nodiscard]] std::vector<Counterparts> counterparts(const outputs::Reading& old_output, semantics::Span old_line,
                                                     const outputs::Reading& new_output, semantics::Span new_line);

}  // namespace checks
