// Parses the inside of a numeric block, `[[#...]]`, with FileCheck's error messages.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "semantics/parse/scope.hpp"

namespace semantics::parse {

/// LegacyLine is `[[@LINE+1]]`, without the `#`. It allows one decimal offset and nothing else.
enum class NumericSyntax : std::uint8_t { Full, LegacyLine };

struct NumericBlock {
  Expression expression;
  std::optional<VariableId> defines;
};

/// Parses `%format, NAME: == expression`, of which every part is optional. Throws SyntaxError.
[[nodiscard]] NumericBlock parse_numeric_block(std::string_view text, NumericSyntax syntax, std::optional<Line> line,
                                               Scope& scope);

}  // namespace semantics::parse
