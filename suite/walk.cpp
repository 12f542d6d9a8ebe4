#include "suite/walk.hpp"

#include <algorithm>
#include <array>

namespace suite {
namespace {

namespace fs = std::filesystem;

/// Documents, patches and backups often quote RUN lines and checks, but are not tests.
bool is_prose_or_backup(std::string_view name) {
  constexpr std::array endings{".md", ".rst", ".html", ".patch", ".diff", ".log", ".orig", ".rej", ".bak", "~", "#"};
  return name.starts_with("README") ||
         std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

void walk(const fs::path& folder, const std::function<bool(const fs::path&)>& enters, Listing& listing) {
  std::error_code error;
  for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    std::error_code dangling;
    if (name.starts_with('.')) continue;
    if (entry->is_regular_file(dangling)) {
      if (!is_prose_or_backup(name)) listing.files.push_back(entry->path());
    } else if (entry->is_directory(dangling) && !entry->is_symlink(dangling) && name != "Output" &&
               enters(entry->path())) {
      walk(entry->path(), enters, listing);
    }
  }
  if (error) listing.unreadable.push_back({folder, error.message()});
}

}  // namespace

bool may_be_test(std::string_view name) { return !name.starts_with('.') && !is_prose_or_backup(name); }

Listing list_files(const fs::path& folder, const std::function<bool(const fs::path&)>& enters) {
  Listing listing;
  walk(folder, enters, listing);
  std::ranges::sort(listing.files, {}, &fs::path::native);
  return listing;
}

}  // namespace suite
