// Which tests `whycheck run --audit --changed` runs.
#pragma once

#include "suite/project/changed_lines.hpp"

namespace cli {

/// The real paths of the changed files that have RUN lines, and of the tests whose check file has changed. A deleted
/// test gets a note.
[[nodiscard]] std::vector<std::string> changed_tests(const suite::ChangedLines& changes,
                                                     std::vector<std::string>& notes);

/// lit would run a file that it is given even if its config does not take that for a test, so it gets the folders.
[[nodiscard]] std::vector<std::string> outermost_folders(const std::vector<std::string>& files);

}  // namespace cli
