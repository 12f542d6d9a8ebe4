// Locates executables, on PATH or next to another program.
#pragma once

#include <string>
#include <string_view>

namespace os {

/// Finds a program as a shell would. Empty if there is none.
[[nodiscard]] std::string find_program(const std::string& name);

/// The path of `name` in the folder of a program. Links are followed, since a drop-in is often a link named FileCheck.
[[nodiscard]] std::string beside_program(const std::string& program, std::string_view name);

}  // namespace os
