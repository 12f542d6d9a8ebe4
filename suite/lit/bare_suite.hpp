// lit needs a config file above each test. A "bare" test has none, so this writes a default config for it in a
// temporary folder, and leaves the user's folders alone.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace suite::lit {

using Paths = std::vector<std::filesystem::path>;

struct Targets {
  Paths configured;  ///< The paths for which lit will find a config by itself.
  Paths bare_tests;
  std::filesystem::path bare_root;  ///< The deepest folder that holds all the paths that have no config.
};

/// Splits absolute `paths` into those that have a lit config (`lit.cfg.py` and the like, with `config_prefix` for
/// `lit`) and those that do not, and lists the tests under the latter. Throws UserError.
[[nodiscard]] Targets find_targets(const Paths& paths, const std::string& config_prefix);

/// Only a comment marker may come before `RUN:`, so that a file that merely mentions RUN lines is not taken for a test.
[[nodiscard]] bool has_run_line(std::string_view text);

[[nodiscard]] std::filesystem::path common_folder(const std::filesystem::path& one, const std::filesystem::path& other);

/// The nearest folder at or above `path` that has a lit config, or else the folder of `path` itself.
[[nodiscard]] std::filesystem::path suite_root(const std::filesystem::path& path);

[[nodiscard]] inline bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return common_folder(folder, path) == folder;
}

/// lit's name for a test of the bare suite at `root`, as in `suite :: folder/test.ll`.
[[nodiscard]] std::string bare_name(const std::filesystem::path& root, const std::filesystem::path& test);

class BareSuite {
 public:
  /// Writes the config into `folder`, where the tests will also run. `tools` goes last on their PATH.
  BareSuite(std::filesystem::path folder, std::filesystem::path root, const std::string& config_prefix,
            const std::filesystem::path& tools);

  /// The path to pass to lit to run `test`.
  [[nodiscard]] std::filesystem::path input_for(const std::filesystem::path& test) const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path root_;
};

}  // namespace suite::lit
