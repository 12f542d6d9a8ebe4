// Definition 12.4.5: numeric formats and expressions. A number has any width, and is passed around as decimal text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/fault.hpp"
#include "semantics/index.hpp"

namespace semantics {

class Bindings;

struct Format {
  char conversion = 'u';  ///< One of u, d, x and X.
  std::size_t precision = 0;
  bool alternate = false;  ///< With a leading 0x.

  bool operator==(const Format&) const = default;
  [[nodiscard]] bool is_hex() const { return conversion == 'x' || conversion == 'X'; }
  /// The format as a check file writes it, such as `%#.4x`.
  [[nodiscard]] std::string spelling() const;
  /// The regex of every number in this format.
  [[nodiscard]] std::string wildcard() const;
  /// The number that matched text stands for.
  [[nodiscard]] std::string read(std::string_view text) const;
  /// The text of a number; nothing for a negative number outside `%d`.
  [[nodiscard]] std::optional<std::string> write(const std::string& number) const;
};

struct Term {
  enum class Kind : std::uint8_t { Number, Variable, Add, Subtract, Multiply, Divide, Max, Min };

  Kind kind = Kind::Number;
  std::string number;
  VariableId variable;
  std::string_view name;  ///< Where the variable is written.
};

struct Expression {
  std::vector<Term> postfix;  ///< Empty in a plain capture such as `[[#N:]]`.
  Format format;
  std::string_view text;
};

/// The expression's value, or nothing after adding to `faults` why it has none.
[[nodiscard]] std::optional<std::string> evaluate(const Expression& expression, const Bindings& bindings,
                                                  std::vector<Fault>& faults);

/// The expression's value in its format, which is the text that it matches. Fails as `evaluate` does.
[[nodiscard]] std::optional<std::string> text_of(const Expression& expression, const Bindings& bindings,
                                                 std::vector<Fault>& faults);

/// Consumes the longest run of digits in `radix`, and gives its value; nothing if there is no digit.
[[nodiscard]] std::optional<std::string> consume_digits(std::string_view& rest, unsigned radix);

}  // namespace semantics
