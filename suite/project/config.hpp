// A project's `.whycheck.toml`. docs/auditing.md lists its keys.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "checks/rules/rule.hpp"

namespace suite {

constexpr const char* config_name = ".whycheck.toml";

/// The rules that a config or a command line names.
struct RuleChoice {
  bool wants_all = false;
  std::vector<std::string> only;
  std::vector<std::string> enabled;
  std::vector<std::string> disabled;
};

struct Config {
  std::filesystem::path folder;  ///< Its patterns are relative to this.
  RuleChoice rules;
  std::vector<std::string> excludes;
  std::vector<std::string> prefixes;
  checks::rules::Dialect dialect = checks::rules::Dialect::Guessed;
};

/// Throws UserError.
[[nodiscard]] Config read_config(const std::filesystem::path& file);

/// Whether a shell pattern matches `file` or a folder that holds it. One with a `/` before its end starts at `root`,
/// and any other may match at any depth. Both paths must be absolute and normal.
[[nodiscard]] bool is_excluded(const std::filesystem::path& file, const std::vector<std::string>& patterns,
                               const std::filesystem::path& root);

}  // namespace suite
