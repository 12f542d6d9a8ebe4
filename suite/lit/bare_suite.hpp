// Tests that have no lit config above them get a default one, outside the user's folders.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace suite::lit {

using Paths = std::vector<std::filesystem::path>;

struct Targets {
  Paths configured;  ///< lit finds their configs itself.
  Paths bare_tests;
  std::filesystem::path bare_root;  ///< The deepest folder that holds all the paths that have no config.
};

/// Sorts absolute paths by whether a config named after `config_prefix` governs them, and lists the tests of those that
/// have none. Throws UserError.
[[nodiscard]] Targets find_targets(const Paths& paths, const std::string& config_prefix);

class BareSuite {
 public:
  /// Writes the config into `folder`, where the tests will also run. `tools` goes last on their PATH.
  BareSuite(std::filesystem::path folder, std::filesystem::path root, const std::string& config_prefix,
            const std::filesystem::path& tools);

  /// What lit must be given to run a test.
  [[nodiscard]] std::filesystem::path input_for(const std::filesystem::path& test) const;
  /// What lit will call it.
  [[nodiscard]] std::string name_of(const std::filesystem::path& test) const;

 private:
  [[nodiscard]] std::filesystem::path path_in_suite(const std::filesystem::path& test) const;

  std::filesystem::path folder_;
  std::filesystem::path root_;
  std::string name_;
  bool is_linked_;
};

}  // namespace suite::lit
