// Atomic writes. `replace_file` and `write_checks` give a file its new contents in one step, or leave it as it was.
// They follow links, keep permissions, and throw UserError.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "checks/edit/gate.hpp"

namespace suite {

/// For anything but a test: a report, a reproducer, an input, or a new copy of the checks.
void replace_file(const std::string& path, std::string_view contents);

/// What to do with an edit that is read by RUN lines on whose output it has not been tried.
enum class Untried : std::uint8_t { Refuse, Allow };

/// Rewrites the file that the old text was read from, unless it has changed since.
void write_checks(const std::string& path, const checks::ApprovedText& text, Untried untried);
/// Undoes `write_checks`, unless the file has changed since.
void restore_checks(const std::string& path, const checks::ApprovedText& text);

/// Throws UserError if `target` is the file at `source`, which the command has read as its `role`.
void refuse_to_overwrite(const std::string& target, const std::string& source, std::string_view role);

}  // namespace suite
