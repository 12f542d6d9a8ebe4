// FileCheck compares bytes, so nothing is ever converted. These only name the cause when that makes a file fail.
#pragma once

#include <cstdint>
#include <string>

#include "semantics/source.hpp"

namespace semantics {

enum class Encoding : std::uint8_t { Ascii, Utf8, Other };

[[nodiscard]] Encoding encoding_of(std::string_view text);
[[nodiscard]] bool is_utf16(std::string_view text);

/// What about one file's encoding can make it fail although it looks right; empty if nothing.
[[nodiscard]] std::string encoding_hint(const Source& saved);

}  // namespace semantics
