// Whether the lines that use a variable agree with the value that an alignment gives it. That is evidence for or
// against the line that its definition is paired with.
#pragma once

#include <map>
#include <set>

#include "oracle/diff/alignment.hpp"

namespace oracle::diff {

enum class Support : std::uint8_t {
  None,   ///< Every use is missing, or its line has another value.
  Word,   ///< A changed line has the value, or the line after the definition has.
  Match,  ///< A line that matches has the value.
};

/// The best support for each definition that a row of the section uses.
[[nodiscard]] std::map<DefinitionId, Support> support_in(const Pairer& pairer, const Alignment& alignment,
                                                         const Section& section);

/// The support for those of the row's definitions that are used.
[[nodiscard]] std::set<Support> support_for(const Pairer& pairer, const std::map<DefinitionId, Support>& support,
                                            RowId row);

}  // namespace oracle::diff
