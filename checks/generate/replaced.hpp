// `update --force` replaces the old checks of function bodies. An old check on anything else, such as a global, an
// attribute group or metadata, is often the point of its test, and stays.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "checks/generate/old_checks.hpp"
#include "checks/generate/rewrite.hpp"
#include "semantics/source.hpp"

namespace checks::generate {

/// An old check that stays, and where it is in the output.
struct Unreplaced {
  const Mark* mark;
  /// The lines that it matches, in order; none if its text is gone from the output. For a NOT, the line after which its
  /// range starts.
  std::vector<semantics::Line> lines;
  /// For a NOT, the line at which its range ends. New checks before that cut the range short, so the NOT must be
  /// repeated after each.
  std::optional<semantics::Line> range_end;
};

/// The checks that `call` reads and that nothing will replace, in file order. `is_generated` tells whether the function
/// of a given name gets generated checks.
[[nodiscard]] std::vector<Unreplaced> find_unreplaced(const semantics::Source& test,
                                                      const std::vector<OldBlock>& blocks, const RecordedCall& call,
                                                      std::string_view format,
                                                      const std::function<bool(std::string_view)>& is_generated);

}  // namespace checks::generate
