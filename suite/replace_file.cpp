#include "suite/replace_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <random>
#include <system_error>

#include "checks/user_error.hpp"
#include "os/files.hpp"
#include "os/signals.hpp"

namespace suite {
namespace {

using os::require;

/// A temporary file beside the target, which is removed unless it has been renamed. Its name starts with a dot, so that
/// lit never takes a leftover one for a test.
struct Scratch {
  explicit Scratch(const std::filesystem::path& beside)
      : path(beside.parent_path() / (".whycheck-" + std::to_string(std::random_device{}()))) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { unlink(path.c_str()); }

  std::string path;
};

void replace_if_unchanged(const std::string& path, std::string_view contents,
                          std::optional<std::string_view> expected) try {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    // A device or a pipe cannot be replaced, and holds nothing to lose.
    if (expected)
      throw checks::UserError("cannot rewrite '" + path + "', which is not a regular file; use -o FILE", "io");
    const os::Descriptor stream{open(path.c_str(), O_WRONLY | O_CLOEXEC)};
    require(stream.number() >= 0 && os::write_all(stream.number(), contents));
    return;
  }
  if (!exists && std::filesystem::is_symlink(path))
    throw checks::UserError("cannot write '" + path + "': it is a link to nothing", "io");
  // Renaming would get round the file's own permissions, and so would being root.
  if (exists && ((old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || access(path.c_str(), W_OK) != 0)) {
    throw checks::UserError("cannot write '" + path + "': it is read-only", "io");
  }

  const std::string target = std::filesystem::weakly_canonical(path).string();
  const os::HeldSignals signals;
  const Scratch scratch{target};
  const os::Descriptor file{open(scratch.path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666)};
  require(file.number() >= 0 && os::write_all(file.number(), contents));
  if (exists) {
    // Only root may give a file away, so failing to is no error.
    [[maybe_unused]] const int kept_owner = fchown(file.number(), old.st_uid, old.st_gid);
    require(fchmod(file.number(), old.st_mode & 07777U) == 0);
  }
  require(fsync(file.number()) == 0);
  if (expected && os::read_file(target) != *expected)
    throw checks::UserError("'" + path + "' changed meanwhile, so it was left alone", "io");
  require(rename(scratch.path.c_str(), target.c_str()) == 0);
} catch (const std::system_error& error) {
  throw checks::UserError("cannot write '" + path + "': " + error.code().message(), "io");
}

}  // namespace

void replace_file(const std::string& path, std::string_view contents) {
  replace_if_unchanged(path, contents, std::nullopt);
}

void write_checks(const std::string& path, const checks::ApprovedText& text, Untried untried) {
  if (untried == Untried::Refuse && !text.untried().empty()) {
    const checks::RunLine& first = *text.untried().begin();
    throw checks::UserError("the RUN line at " + (first.test.empty() ? path : first.test) + ":" +
                                std::to_string(first.line.value()) + " reads these checks too, and was not run",
                            "untried-reader", "To change them all the same, add --force.");
  }
  replace_if_unchanged(path, text.after(), text.before());
}

void restore_checks(const std::string& path, const checks::ApprovedText& text) {
  replace_if_unchanged(path, text.before(), text.after());
}

void refuse_to_overwrite(const std::string& target, const std::string& source, std::string_view role) {
  std::error_code missing;
  if (std::filesystem::equivalent(target, source, missing))
    throw checks::UserError("'" + target + "' is the " + std::string{role} + ", so it was not overwritten");
}

}  // namespace suite
