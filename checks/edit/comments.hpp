// Checks live in the comments of a test program. These guards make sure that editing a check does not change the
// program, or how lit and FileCheck read the rest of the file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "semantics/source.hpp"

namespace checks {

/// Whether `text`, taken from the input, is safe to copy into a check. It must not end a comment (`*/`), join two lines
/// (a final backslash), or look like a directive to FileCheck, lit or `clang -verify` (`RUN:`).
[[nodiscard]] bool is_harmless(std::string_view text);

/// Whether `text` refers to lines by number or distance, as `@LINE` and `expected-error @+1` do. Inserting a line into
/// such a file could break those references.
[[nodiscard]] bool counts_lines(std::string_view text);

/// For each reference by distance, the line that has it and the line that it refers to.
[[nodiscard]] std::vector<std::pair<semantics::Line, semantics::Line>> line_references(const semantics::Source& test);

/// Whether a new line that starts with `lead` is sure to be a harmless comment. `above` is the text before it, and
/// `old_lead` starts the line below it. The answer is no after a line that ends in a backslash, and if `old_lead` opens
/// a block comment, which the new line would leave unclosed.
[[nodiscard]] bool may_add_comment(std::string_view above, std::string_view old_lead, std::string_view lead);

/// The indentation and comment marker for a new check line. `lead` is the text before an existing directive on its
/// line. Any code in it is dropped, so `  ret void ; ` gives `  ; `.
[[nodiscard]] std::string comment_lead(std::string_view lead);

}  // namespace checks
