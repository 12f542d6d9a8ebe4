// Reads single keys from the terminal on standard input.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace os {

constexpr char control_c = 3;
constexpr char control_d = 4;

/// Waits for one key, without echo. Ctrl-C is a key like any other. Returns nothing at the end of the input, or once
/// `should_stop` is true.
[[nodiscard]] std::optional<char> read_key(const std::function<bool()>& should_stop);

/// Opens `path` in the user's `$VISUAL` or `$EDITOR`, or else in vi, and waits. Returns whether the editor succeeded.
[[nodiscard]] bool edit_file(const std::string& path, std::size_t line);

}  // namespace os
