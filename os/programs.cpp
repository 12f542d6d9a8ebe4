#include "os/programs.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "os/files.hpp"

namespace os {
namespace {

bool is_program(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && access(path.c_str(), X_OK) == 0;
}

std::vector<std::string> search_path() {
  std::vector<std::string> folders;
  for (std::string_view rest = environment("PATH"); !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    folders.emplace_back(folder.empty() ? "." : folder);
    rest.remove_prefix(std::min(folder.size() + 1, rest.size()));
  }
  return folders;
}

}  // namespace

std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return is_program(name) ? name : "";
  for (std::string& path : search_path()) {
    if (is_program(path.append("/").append(name))) return path;
  }
  return {};
}

std::string beside_program(const std::string& program, std::string_view name) {
  const std::string path = real_path(find_program(program));
  return path.substr(0, path.rfind('/') + 1).append(name);
}

}  // namespace os
