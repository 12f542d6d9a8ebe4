// Lists the files under a folder that could be tests.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace suite {

/// A file or folder that could not be read, and why.
struct Unreadable {
  std::filesystem::path path;
  std::string reason;
};

struct Listing {
  std::vector<std::filesystem::path> files;  ///< Sorted.
  std::vector<Unreadable> unreadable;
};

/// Whether a file of this name is neither hidden, nor prose, nor a backup.
[[nodiscard]] bool may_be_test(std::string_view name);

/// The regular files under `folder`, in the sub-folders that `enters` accepts. Hidden names, lit's `Output` folders,
/// prose, editors' backups and links to folders are left out.
[[nodiscard]] Listing list_files(const std::filesystem::path& folder,
                                 const std::function<bool(const std::filesystem::path&)>& enters);

}  // namespace suite
