#pragma once

#include <string>

#include "cli/render/style.hpp"
#include "cli/user_error.hpp"

namespace cli {

/// `severity` is `error` or `warning`.
[[nodiscard]] std::string render_error(const UserError& error, std::string_view severity, const Style& style);

/// As JSON.
[[nodiscard]] std::string error_document(const UserError& error);

}  // namespace cli
