// A repair as a unified diff of the check file.
#pragma once

#include <string>
#include <string_view>

#include "report/style.hpp"
#include "semantics/source.hpp"

namespace report {

/// A unified diff with nothing escaped in its lines, for `patch -p0` and `git apply -p0`.
[[nodiscard]] std::string make_patch(const std::string& path, std::string_view old_text, std::string_view new_text);

/// A patch for people: escaped and coloured.
[[nodiscard]] std::string show_patch(std::string_view patch, const Style& style);

/// Only the lines that change, each with its place, for at most `most` lines.
[[nodiscard]] std::string show_changed_lines(const semantics::Source& old_file, std::string_view new_text,
                                             const Style& style, std::size_t most);

}  // namespace report
