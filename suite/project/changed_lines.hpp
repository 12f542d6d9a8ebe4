// The lines of the work tree that git says have changed since a revision.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "semantics/index.hpp"

namespace suite {

/// Each member throws UserError.
class ChangedLines {
 public:
  /// Compares with the commit at which HEAD branched from `revision`, in the repository that holds `folder`.
  ChangedLines(const std::filesystem::path& folder, const std::string& revision);

  /// Those of `lines` that are new or changed. In an untracked file, all are, unless it is ignored or in a submodule.
  [[nodiscard]] std::set<semantics::Line> among(const std::filesystem::path& file,
                                                std::set<semantics::Line> lines) const;

  /// Those that are new, have changed or are gone.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

  /// The file as it was, if it has changed.
  [[nodiscard]] std::optional<std::string> old_text(const std::filesystem::path& file) const;

 private:
  [[nodiscard]] std::string name_of(const std::filesystem::path& file) const;
  [[nodiscard]] std::string git(std::vector<std::string> words, const std::string& failure) const;

  std::filesystem::path root_;
  std::string base_;                              ///< Empty before the first commit.
  std::set<std::string> new_;                     ///< Untracked, or added since.
  std::map<std::string, std::string> old_names_;  ///< Of each tracked file that has changed.
};

}  // namespace suite
