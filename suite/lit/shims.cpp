#include "suite/lit/shims.hpp"

#include <fmt/format.h>

#include "checks/run_lines/shell.hpp"
#include "os/files.hpp"
#include "os/programs.hpp"

namespace suite::lit {
namespace {

namespace fs = std::filesystem;

void write_script(const fs::path& path, const std::string& body) {
  os::write_new_file(path, "#!/bin/sh\n" + body);
  fs::permissions(path, fs::perms::owner_all);
}

/// Writes a wrapper for bash that prints the status of each command in a test script's last pipeline. With `pipefail`,
/// bash reports only the last failure, so in `opt | FileCheck` the failure of FileCheck would hide a crash of `opt`.
void write_bash(const fs::path& folder, const fs::path& bash) {
  const fs::path start_up = folder / "statuses.bash";
  os::write_new_file(
      start_up,
      fmt::format(
          "unset BASH_ENV\n"
          R"(trap '{{ set -- $? "${{PIPESTATUS[*]}}"; set +x; }} 2>/dev/null; [ $1 = 0 ] || printf "\n{}%s\n" "$2" >&2' EXIT)"
          "\n",
          statuses_mark));
  write_script(
      folder / "bash",
      fmt::format("case $1 in */Output/*.script) export BASH_ENV=\"${{BASH_ENV:-{}}}\" ;; esac\nexec {} \"$@\"\n",
                  start_up.native(), checks::shell_word(bash.native())));
}

}  // namespace

void write_shims(const fs::path& folder, const fs::path& drop_in, const fs::path& recordings, Record mode) {
  create_directory(folder);
  write_script(folder / "FileCheck",
               fmt::format("{}={} {}={} exec {} \"$@\"\n", record_folder_variable,
                           checks::shell_word(absolute(recordings).native()), record_mode_variable,
                           static_cast<char>(mode), checks::shell_word(drop_in.native())));
  if (!exists(folder / "filecheck")) create_symlink(folder / "FileCheck", folder / "filecheck");
  if (const std::string bash = os::find_program("bash"); !bash.empty()) write_bash(folder, fs::absolute(bash));
}

}  // namespace suite::lit
