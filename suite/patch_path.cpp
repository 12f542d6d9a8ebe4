#include "suite/patch_path.hpp"

#include <filesystem>

namespace suite {

std::string patch_path(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code unknown;
  const fs::path here = fs::current_path(unknown);
  const fs::path relative = fs::canonical(path, unknown).lexically_relative(here);
  return relative.empty() || *relative.begin() == ".." ? path : relative.native();
}

}  // namespace suite
