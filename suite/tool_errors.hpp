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

/// The program and its own first error, without the place. If it goes on after errors, as under `-split-input-file` and
/// `-verify`, each distinct one. None unless a command is to blame, or the time ran out.
[[nodiscard]] std::vector<std::string> errors_of(const Failure& failure);

/// Whether one of those is a crash or a time-out.
[[nodiscard]] bool is_crash(std::string_view error);

/// The errors, which must differ only in numbers and names, with `N` or `%x` where they do.
[[nodiscard]] std::string common_wording(const std::vector<std::string>& errors);

}  // namespace suite
