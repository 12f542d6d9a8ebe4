// Generates the checks for one function (Algorithm 12.4.8): a label, then a NEXT for each line, with value names turned
// into variables. Patterns match whole lines, so the checks accept a renaming and no other change (Theorem 12.4.14).
#pragma once

#include <string>
#include <vector>

#include "checks/edit/pattern_text.hpp"
#include "outputs/function.hpp"

namespace checks::generate {

struct Check {
  std::string suffix;  ///< `-NEXT`, with any modifier.
  std::string text;    ///< All that follows the colon.
};

/// How the calls that will read the checks are set up.
struct Dialect : Escaping {
  bool all_match_full_lines = false;  ///< If not, each pattern is anchored at both ends.
  bool some_match_full_lines = false;
};

/// The pattern of the two NOTs around the checks of a whole output, which forbid any text before or after it.
constexpr std::string_view nothing_else = "{{.}}";

/// Whether a regex, of a capture or in double braces, is one that generated checks can have.
[[nodiscard]] bool is_generated_regex(std::string_view regex);

/// A FileCheck variable name for each value, made from its name in the output: `%sum` gives `SUM`, and `%0` gives `V0`.
[[nodiscard]] std::vector<std::string> natural_names(const outputs::Function& function, const Dialect& dialect);

[[nodiscard]] std::vector<Check> write_checks(const outputs::Function& function, const std::vector<std::string>& names,
                                              const Dialect& dialect);

/// Whether some line defines a value and uses it again, beyond the nine groups that FileCheck can refer back to. Such a
/// line needs two directives, which --match-full-lines does not allow.
[[nodiscard]] bool needs_split(const outputs::Function& function, const Dialect& dialect);

}  // namespace checks::generate
