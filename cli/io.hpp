// The standard streams.
#pragma once

#include <unistd.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "os/files.hpp"

namespace cli {

enum class Stream : std::uint8_t { In, Out, Error };

/// What messages call the file at `path`.
[[nodiscard]] inline std::string shown_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

inline bool print(Stream stream, std::string_view text) { return os::write_all(static_cast<int>(stream), text); }
[[nodiscard]] inline bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) != 0; }

}  // namespace cli
