// Chooses the file name that goes into the header of a patch.
#pragma once

#include <string>

namespace suite {

/// The name under which a patch finds a file. `patch -p0` and `git apply -p0` refuse absolute paths, `..` and links, so
/// a file under the working folder gets its real path from there. Any other keeps the name that it was given.
[[nodiscard]] std::string patch_path(const std::string& path);

}  // namespace suite
