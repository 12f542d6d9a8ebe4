// Splits a string of options, such as FILECHECK_OPTS, into arguments.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace command_line {

/// Splits at white space, as LLVM's tools do: quotes group, and a backslash takes the next byte as it is.
[[nodiscard]] std::vector<std::string> split_words(std::string_view text);

}  // namespace command_line
