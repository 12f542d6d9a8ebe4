// The note with which one of LLVM's update scripts marks a test as its own.
#pragma once

#include <optional>
#include <vector>

#include "semantics/source.hpp"

namespace checks {

struct ScriptNote {
  std::string_view script;       ///< As in `utils/update_test_checks.py`.
  bool has_filter = false;       ///< It checks only some lines of a function.
  bool checks_metadata = false;  ///< It checks the definitions of the metadata that functions use.
  /// From each `UTC_ARGS: --disable` to the next `--enable`, the checks are hand-written.
  std::vector<std::pair<semantics::Line, semantics::Line>> disabled;

  [[nodiscard]] bool covers(semantics::Line line) const;
};

/// Nothing if the first lines of the test have no such note.
[[nodiscard]] std::optional<ScriptNote> find_script_note(const semantics::Source& test);

}  // namespace checks
