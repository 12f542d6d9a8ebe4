// The drop-in's --explain flag. The drop-in does not link Z3, so it starts the `whycheck` program to explain a failure.
#pragma once

#include <string>
#include <string_view>

#include "cli/invocation.hpp"

namespace cli {

/// Runs `whycheck explain`, from the folder of this program, on the same arguments and files. What it says goes to
/// standard error, and so does the reason if it cannot be run.
void explain_with_sibling(const Invocation& invocation, std::string_view checks, std::string_view input);

}  // namespace cli
