// Algorithm 12.4.8 for one function, strict enough that Theorem 12.4.14 is true of it.
#pragma once

#include <string>
#include <vector>

#include "outputs/function.hpp"

namespace checks::generate {

struct Check {
  std::string suffix;  ///< `-NEXT`, with any modifier.
  std::string text;    ///< All that follows the colon.
};

/// How the calls that will read the checks are set up.
struct Dialect {
  bool all_match_full_lines = false;  ///< If not, each pattern is anchored at both ends.
  bool some_match_full_lines = false;
  bool some_keep_blanks = false;
  /// Words that must not come before a colon, since a tool would take them for its own.
  std::vector<std::string> keywords;
  std::string test_name;  ///< The folder of a path that ends in it can be any.
};

/// What the checks of a whole output start and end with, so that no other line can come before or after.
constexpr std::string_view nothing_else = "{{.}}";

/// Whether a regex, of a capture or in double braces, is one that generated checks can have.
[[nodiscard]] bool is_generated_regex(std::string_view regex);

/// A variable's name for each value, from its hint.
[[nodiscard]] std::vector<std::string> natural_names(const outputs::Function& function, const Dialect& dialect);

[[nodiscard]] std::vector<Check> write_checks(const outputs::Function& function, const std::vector<std::string>& names,
                                              const Dialect& dialect);

/// FileCheck can repeat only one of the first nine captures on a line. Such a line needs two directives, which
/// --match-full-lines does not allow.
[[nodiscard]] bool needs_split(const outputs::Function& function, const Dialect& dialect);

}  // namespace checks::generate
