// A test that one of LLVM's update scripts has written is best written by that script again, or its next run would
// change every line that we worded differently.
#pragma once

#include <filesystem>

#include "suite/review.hpp"

namespace suite {

/// If the file has a script's note and accepted hunks, and the script is in `utils` or in the test's source tree, this
/// runs it on a copy. It sets `scripted` to the text with the script's checks for the accepted functions, if that
/// passes the gate, and else `script_fault`.
void ask_llvm_script(const Review& review, ReviewedFile& file, const std::filesystem::path& utils);

}  // namespace suite
