// Renders a UserError as text or as JSON.
#pragma once

#include <string>

#include "checks/user_error.hpp"
#include "report/style.hpp"

namespace report {

/// `severity` is `error` or `warning`.
[[nodiscard]] std::string render_error(const checks::UserError& error, std::string_view severity, const Style& style);

/// As JSON.
[[nodiscard]] std::string error_document(const checks::UserError& error);

}  // namespace report
