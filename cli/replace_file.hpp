#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cli {

/// Gives a file new contents in one step, or leaves it as it was. It follows links and keeps permissions. With
/// `expected`, the file must still hold just that. Throws UserError.
void replace_file(const std::string& path, std::string_view contents, std::optional<std::string_view> expected);

/// Throws UserError if `target` is the file at `source`, which the command has read as its `role`.
void refuse_to_overwrite(const std::string& target, const std::string& source, std::string_view role);

}  // namespace cli
