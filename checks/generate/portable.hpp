// Keeps generated checks true on another machine, and after lines are added to the test.
#pragma once

#include <string>
#include <vector>

#include "outputs/function.hpp"

namespace checks::generate {

/// Turns folders, versions and hashes into noise, and the line numbers of diagnostics into `line_number` values.
/// `source` is the test without its checks.
void make_portable(std::vector<outputs::Part>& parts, std::string_view test_path, std::string_view source);

/// Replaces each `line_number_mark` in the new text of a test by the distance from its own line.
[[nodiscard]] std::string with_line_distances(std::string_view test);

}  // namespace checks::generate
