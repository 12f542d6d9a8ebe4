// Atomic writes. `replace_file` and `write_checks` give a file its new contents in one step, or leave it as it was.
// They follow links, keep permissions, and throw UserError.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "checks/edit/gate.hpp"

namespace suite {

/// For anything but a test's checks: a report, a reproducer, an input.
void replace_file(const std::string& path, std::string_view contents);

enum class Target : std::uint8_t {
  SameFile,  ///< The file that the old text was read from. The write is refused if the file has changed since.
  OtherFile,
};

void write_checks(const std::string& path, const checks::ApprovedText& text, Target target = Target::SameFile);

/// Throws UserError if `target` is the file at `source`, which the command has read as its `role`.
void refuse_to_overwrite(const std::string& target, const std::string& source, std::string_view role);

}  // namespace suite
