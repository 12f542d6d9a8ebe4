// Finds the other tests that name a check file in a RUN line, such as `FileCheck %S/Inputs/common.check`.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "checks/edit/readers.hpp"

namespace suite {

/// Reads the tests in a check file's folder and, if that is under `Inputs`, in the folder that holds `Inputs`. Each
/// folder is read once. All paths are real ones.
class Neighbours {
 public:
  /// Also reads a test that may be anywhere.
  void add_test(const std::filesystem::path& test);
  [[nodiscard]] std::vector<checks::Reader> readers_of(const std::filesystem::path& check_file);

 private:
  std::set<std::filesystem::path> seen_;
  std::map<std::filesystem::path, std::vector<checks::Reader>> readers_;
};

}  // namespace suite
