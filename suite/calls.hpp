// The FileCheck calls that were recorded in a run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "semantics/options.hpp"

namespace suite {

struct Call {
  std::string test;  ///< lit's name for it. Empty before lit 22, and under `env -i`.
  int status = 0;
  semantics::Options options;
  bool allows_empty = false;
  std::string check_word;            ///< As the call named its check file.
  std::filesystem::path check_path;  ///< Where that really was; empty if it was a pipe.
  std::filesystem::path checks;      ///< The recorded copies; empty if there are none.
  std::filesystem::path input;

  /// The check file itself while it is as it was then, and else its copy.
  [[nodiscard]] std::filesystem::path current_checks() const;
};

/// In the order in which they ended.
[[nodiscard]] std::vector<Call> read_calls(const std::filesystem::path& folder);

}  // namespace suite
