// Detects text encodings, only to explain a failure that one causes. FileCheck compares bytes, so nothing is converted.
#pragma once

#include <cstdint>
#include <string>

#include "semantics/source.hpp"

namespace semantics {

enum class Encoding : std::uint8_t { Ascii, Utf8, Other };

[[nodiscard]] Encoding encoding_of(std::string_view text);
[[nodiscard]] bool is_utf16(std::string_view text);

/// A sentence on how the file's encoding can make checks fail although it looks right; empty if there is no such cause.
[[nodiscard]] std::string encoding_hint(const Source& saved);

}  // namespace semantics
