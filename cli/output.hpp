// A command's result goes to standard output, and its error to standard error.
#pragma once

#include <cstdint>
#include <string_view>

#include "checks/user_error.hpp"
#include "cli/io.hpp"
#include "report/style.hpp"

namespace cli {

enum class Format : std::uint8_t { Text, Json, Html, Junit, Sarif, Short };

/// Colour follows `forced`, then NO_COLOR, then whether the stream is a terminal that has it.
[[nodiscard]] report::Style style_for(Stream stream, std::optional<bool> forced);

/// Writes to standard output. Throws UserError if that fails.
void emit(std::string_view text);

/// Writes a patch to standard output: escaped and coloured on a terminal, and otherwise byte for byte.
void emit_patch(std::string_view patch, const report::Style& style);

/// Prints the error to standard error and, with Format::Json, also as JSON to standard output. Returns the exit status.
int report_error(const checks::UserError& error, Format format, const report::Style& style);

}  // namespace cli
