// Picks out what matters from the output of a command that has failed.
#pragma once

#include <string>
#include <string_view>

#include "suite/results.hpp"

namespace suite {

/// Whether a line reports an error, a failed assertion or the like.
[[nodiscard]] bool is_error_line(std::string_view line);

/// About a dozen lines: the error lines whole, each with the two after it, or else the start. `...` marks what is left
/// out between them.
[[nodiscard]] std::string telling_lines(std::string_view output);

/// The program and its first error, without places and numbers, so that tests with the same error can be grouped. Empty
/// unless a command is to blame.
[[nodiscard]] std::string gist_of(const Failure& failure);

}  // namespace suite
