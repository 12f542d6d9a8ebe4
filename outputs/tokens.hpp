// Cuts a line of compiler output into tokens, and tells the role of each by its form and its place on the line. A
// Reading (reading.hpp) knows more, since it has the whole output.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "outputs/words.hpp"

namespace outputs {

enum class Role : std::uint8_t {
  Result,    ///< A value that the line defines: the `%x` of `%x = add`.
  Value,     ///< Any other mention of a value.
  Block,     ///< `^bb1`, the label `loop:`, or a mention of such a label.
  Register,  ///< `w8`, `$eax` or `%rd1`.
  Symbol,    ///< `@f`.
  Metadata,  ///< `!12`, the attribute group `#0`, or the alias `#map`.
  Opcode,    ///< What the line does. A line has at most one.
  Number,
  Text,  ///< Any other word, or a byte of punctuation, or a blank.
};

/// Whether a token of this role is a name that the compiler chose, and that checks often leave open.
[[nodiscard]] constexpr bool is_name(Role role) { return role <= Role::Block || role == Role::Metadata; }

struct Token {
  semantics::Span span;
  Role role = Role::Text;
};

/// The words, colour codes and single other bytes that make up a line.
[[nodiscard]] std::vector<semantics::Span> tokens_of(std::string_view line);

/// The same tokens, with their roles.
[[nodiscard]] std::vector<Token> read_line(std::string_view line);

/// Empty if the line has none.
[[nodiscard]] std::string_view opcode_of(std::string_view line);
/// The word that a line starts by defining: the `%x` of `%x = add`, the `!3` of `!3 = !{}`, or the label `loop`.
[[nodiscard]] std::string_view subject_of(std::string_view line);
/// The `w` of `w8`, or the `%rd` of `%rd1`. Empty for a word that has not the form of a register, such as the type
/// `i32`.
[[nodiscard]] std::string_view register_bank(std::string_view word);
/// Whether a word may come before the opcode, as in `tail call` and MIR's `frame-setup nsw ADD`.
[[nodiscard]] bool is_flag(std::string_view word);
/// Whether a name is only a sigil and a number.
[[nodiscard]] bool is_numbered(std::string_view word);

/// Whether a word looks like a pointer of the running tool, as in an AST dump. It differs in every run.
[[nodiscard]] bool is_address(std::string_view word);

/// Stands for the unknown text of a regex or a variable. It counts as a letter of a word, and is not in UTF-8.
constexpr char hole = '\xFF';

/// The text of a pattern as a line that can be read like output: `[[X:%.*]] = add` gives `%`, a hole, and ` = add`.
[[nodiscard]] std::string with_holes(std::string_view pattern);

}  // namespace outputs
