// Parses flags as FileCheck does, which no general option library can: one dash or two, grouped letters, `-DX=1`,
// booleans with values, and FileCheck's exact error messages, which tests match.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace command_line {

/// Thrown by a flag that cannot take the value given.
class BadValue : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Flag {
  enum class Value : std::uint8_t {
    None,
    Optional,  ///< Only after `=`.
    Required,  ///< After `=`, or as the next word.
    Attached,  ///< Everything after the name.
  };

  std::string_view name;
  Value value = Value::Optional;
  std::string placeholder;  ///< What the help calls its value.
  std::string_view help;    ///< If empty, --help does not list the flag.
  std::function<void(std::string_view)> take;
};

[[nodiscard]] bool boolean_value(std::string_view value);
[[nodiscard]] std::uint32_t unsigned_value(std::string_view value);
/// The index of `value` among `choices`.
[[nodiscard]] std::size_t choice_value(std::string_view value, std::initializer_list<std::string_view> choices);

[[nodiscard]] Flag switch_flag(std::string_view name, std::string_view help, bool& target);

[[nodiscard]] Flag colour_flag(std::optional<bool>& colour);

enum class Positionals : std::uint8_t { One, Any };

struct ParsedWords {
  std::optional<std::string> positional;
  std::vector<std::string> positionals;  ///< `positional` is the last of them.
  std::vector<std::string> unknown;      ///< The flags that are not in the table. Each has an error too.
  std::vector<std::string> errors;       ///< In FileCheck's words, without the program's name.
};

/// `program` is the command name that error messages use in "Try: 'program --help'".
[[nodiscard]] ParsedWords parse_words(std::span<const std::string> words, std::span<const Flag> flags,
                                      const std::string& program, Positionals allowed = Positionals::One);

/// The flags as a table for --help.
[[nodiscard]] std::string describe(std::span<const Flag> flags);

}  // namespace command_line
