// Where a command's words come from besides its command line: FILECHECK_OPTS and @response files.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace command_line {

/// Splits at white space, as LLVM's tools do: quotes group, and a backslash takes the next byte as it is.
[[nodiscard]] std::vector<std::string> split_words(std::string_view text);

/// FILECHECK_OPTS, then `arguments`, with each `@file` that exists replaced by its words. Throws std::runtime_error.
[[nodiscard]] std::vector<std::string> all_words(std::span<const std::string> arguments);

}  // namespace command_line
