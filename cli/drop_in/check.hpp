// The drop-in replacement for FileCheck, which is both the `FileCheck` program and `whycheck check`.
#pragma once

#include "cli/invocation.hpp"

namespace cli {

/// Does just what FileCheck does, and returns its exit status.
int check(const Invocation& invocation);

}  // namespace cli
