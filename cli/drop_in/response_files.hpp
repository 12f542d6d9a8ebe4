// Where FileCheck's words come from besides its command line: FILECHECK_OPTS and @response files.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace cli {

/// FILECHECK_OPTS, then `arguments`, with each `@file` that exists replaced by its words. Throws std::runtime_error.
[[nodiscard]] std::vector<std::string> all_words(std::span<const std::string> arguments);

}  // namespace cli
