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

/// An old check on output that gets no generated checks. Both counts are of functions that do get generated checks.
struct Unreplaced {
  const Mark* mark;
  /// How many such functions come before the text that the check matches. Nothing if that text is gone from the output.
  std::optional<std::size_t> functions_before;
  /// For a NOT, how many such functions lie in its range. Their new checks will cut that range short, so the NOT must
  /// be repeated after each.
  std::size_t functions_spanned = 0;
};

/// The checks that `call` reads and that nothing will replace, in file order. `is_generated` tells whether the function
/// of a given name gets generated checks.
[[nodiscard]] std::vector<Unreplaced> find_unreplaced(const semantics::Source& test,
                                                      const std::vector<OldBlock>& blocks, const RecordedCall& call,
                                                      std::string_view format,
                                                      const std::function<bool(std::string_view)>& is_generated);

}  // namespace checks::generate
