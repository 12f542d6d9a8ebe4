// Cuts the text of a pattern into its parts without parsing them, so that it also works on a file that FileCheck would
// refuse. pattern.hpp has what the parser makes of them.
#pragma once

#include <cstdint>
#include <string_view>

namespace semantics {

/// A piece of a pattern, as it is written.
struct Part {
  enum class Kind : std::uint8_t { Text, Regex, Definition, Use };

  Kind kind;
  std::string_view whole;
  std::string_view name;
  std::string_view regex;
};

/// Takes the first part off `rest`, which must not be empty. It accepts any text.
[[nodiscard]] Part take_part(std::string_view& rest);

}  // namespace semantics
