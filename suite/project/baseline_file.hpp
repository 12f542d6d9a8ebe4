// The file of findings that a project has put off. docs/reference.md has its format.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "checks/rules/baseline.hpp"

namespace suite {

/// A baseline quotes faulty checks, and so must not be linted itself.
[[nodiscard]] bool is_baseline(std::string_view text);

class BaselineFile {
 public:
  /// Throws UserError if the file is no baseline, or is absent and must not be.
  BaselineFile(std::filesystem::path path, bool may_be_absent);

  [[nodiscard]] std::vector<checks::rules::Fingerprint> known_in(const std::filesystem::path& file) const;

  /// Replaces what is known of `file` under the rules that `review` has applied.
  void set(const std::filesystem::path& file, const checks::rules::FileFindings& review);
  /// Leaves out the files that no longer exist. Throws UserError.
  void write() const;

 private:
  [[nodiscard]] std::string name_of(const std::filesystem::path& file) const;

  std::filesystem::path path_;
  std::filesystem::path folder_;
  std::map<std::string, std::vector<checks::rules::Fingerprint>> files_;
};

}  // namespace suite
