// An error in a check file or an option, with the text that its message points to.
#pragma once

#include <string>
#include <string_view>

namespace semantics {

/// What is wrong with a piece of a check file or of an option. `at` views the text at fault, and may be empty.
struct Fault {
  std::string_view at;
  std::string message;
  bool spaced = false;  ///< FileCheck prints a blank line after it, as it does for faults in names and numbers.
};

}  // namespace semantics
