// Checks live in the comments of a program. A repair must leave that program as it was.
#pragma once

#include <string>
#include <string_view>

namespace checks {

/// Text from the input must not end a comment, join two lines, or be read as a directive by FileCheck or by lit.
[[nodiscard]] bool is_harmless(std::string_view text);

/// A new line would move the lines that @LINE, and comments such as `expected-error @+1`, count on.
[[nodiscard]] bool counts_lines(std::string_view text);

/// Whether a new line that starts with `lead` is sure to be a harmless comment, below the text `above` and above a line
/// that starts with `old_lead`. It is not after a line that is continued, or if that line opens a block comment.
[[nodiscard]] bool may_add_comment(std::string_view above, std::string_view old_lead, std::string_view lead);

/// What a new line starts with. After code on the culprit's line, that is the indentation and the comment marker.
[[nodiscard]] std::string comment_lead(std::string_view lead);

}  // namespace checks
