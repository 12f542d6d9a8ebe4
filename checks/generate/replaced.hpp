// Generated checks cover the bodies of functions. An old check on anything else, such as a global, an attribute group
// or metadata, has no replacement, and must stay.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "checks/generate/old_checks.hpp"
#include "checks/generate/rewrite.hpp"
#include "semantics/source.hpp"

namespace checks::generate {

/// An old check on output that gets no generated checks. The counts are of the functions that do get them.
struct Unreplaced {
  const Mark* mark;
  /// How many the call prints before the output that it checks. Nothing if that output is gone.
  std::optional<std::size_t> functions_before;
  /// For a NOT, how many lie within its range. It needs a copy after each, since their checks will cut that range.
  std::size_t functions_spanned = 0;
};

/// Those among the checks that one call reads, in file order. `is_generated` is given the name of a function.
[[nodiscard]] std::vector<Unreplaced> find_unreplaced(const semantics::Source& test,
                                                      const std::vector<OldBlock>& blocks, const MadeCall& call,
                                                      std::string_view format,
                                                      const std::function<bool(std::string_view)>& is_generated);

}  // namespace checks::generate
