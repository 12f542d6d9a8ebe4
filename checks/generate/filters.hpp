// `--filter`, `--filter-out` and `--filter-out-after`, which leave lines of a function unchecked.
#pragma once

#include "checks/generate/options.hpp"
#include "outputs/function.hpp"

namespace checks::generate {

/// A function always keeps its first line. Throws UserError if a regex is invalid.
void apply_filters(const Options& options, std::vector<outputs::Part>& parts);

}  // namespace checks::generate
