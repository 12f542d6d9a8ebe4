// Parses and quotes shell commands, covering only the syntax that RUN lines use.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace checks {

using Command = std::vector<std::string>;  ///< Its words, unquoted, without redirections.
using Pipeline = std::vector<Command>;

/// The pipelines between `&&`, `||` and `;`. Nothing is expanded. The pipelines of a group, `( ... )` or
/// `{ ...; }`, come before the pipeline that holds it, in which the group is one command.
[[nodiscard]] std::vector<Pipeline> parse_shell(std::string_view line);
[[nodiscard]] bool is_group(const Command& command);

/// `text` as one word, with quotes only if it needs them.
[[nodiscard]] std::string shell_word(std::string_view text);
[[nodiscard]] std::string shell_line(const Command& command);

/// Whether a word is `FileCheck`, in any folder, case or version, or a substitution of that name.
[[nodiscard]] bool names_filecheck(std::string_view word);

/// Whether an odd number of `not` and `!` come before the program.
[[nodiscard]] bool is_negated(const Command& command);

/// The word that names the program, after `not`, `env` and their arguments.
[[nodiscard]] Command::const_iterator program_of(const Command& command);

}  // namespace checks
