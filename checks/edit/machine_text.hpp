// Finds what in a tool's output belongs to this machine and not to the test: folders, the compiler's version, and
// hashes. A check that spelled those out would fail anywhere else.
#pragma once

#include <string_view>
#include <vector>

#include "semantics/text.hpp"

namespace checks {

struct MachineText {
  semantics::Span span;
  std::string_view regex;
  bool varies_in_size = false;  ///< The size of a string that holds it depends on the machine too.
};

/// In order, and disjoint. `test_path` is the test's path, and `source` its text. What the source has itself, such as
/// the `producer` in hand-written debug information, is not the machine's.
[[nodiscard]] std::vector<MachineText> find_machine_text(std::string_view line, std::string_view test_path,
                                                         std::string_view source);

}  // namespace checks
