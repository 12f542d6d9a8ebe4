// A command's result goes to standard output, and its error to standard error.
#pragma once

#include <cstdint>
#include <string_view>

#include "cli/render/style.hpp"
#include "cli/user_error.hpp"

namespace cli {

enum class Format : std::uint8_t { Text, Json, Html, Junit, Sarif };

/// Throws UserError if it cannot.
void emit(std::string_view text);

/// Byte for byte, or on a terminal escaped and coloured.
void emit_patch(std::string_view patch, const Style& style);

/// With Format::Json, the error is also the result. Returns the exit status.
int report_error(const UserError& error, Format format, const Style& style);

}  // namespace cli
