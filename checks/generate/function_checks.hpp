// Generates the checks for one function or definition (Algorithm 12.4.8): a label, then a NEXT for each line, with
// value names turned into variables. Patterns match whole lines, so the checks accept a renaming and no other change
// (Theorem 12.4.14).
#pragma once

#include <set>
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
  const std::set<std::string, std::less<>>* global_names = nullptr;  ///< No local value may have one of these.

  [[nodiscard]] bool is_reserved(std::string_view name) const {
    return global_names != nullptr && global_names->contains(name);
  }
};

/// The pattern of the two NOTs around the checks of a whole output, which forbid any text before or after it.
constexpr std::string_view nothing_else = "{{.}}";
/// The pattern of the NOT before data that is in the same section as the data before it.
constexpr std::string_view no_new_section = R"({{^.\.(section|text|data|bss)}})";

/// The regex of a value that is the number of a line of the test. Its check gets `line_number_mark`, the number and
/// `]]`, which becomes `[[@LINE-3]]` once the check has a line of its own.
constexpr std::string_view line_number = "@LINE";
constexpr std::string_view line_number_mark = "[[@LINE=";

/// Whether a regex, of a capture or in double braces, is one that generated checks can have.
[[nodiscard]] bool is_generated_regex(std::string_view regex);

/// A FileCheck variable name for each value, made from its name in the output: `%sum` gives `SUM`, and `%0` gives `V0`.
[[nodiscard]] std::vector<std::string> natural_names(const outputs::Part& function, const Dialect& dialect);

[[nodiscard]] std::vector<Check> write_checks(const outputs::Part& function, const std::vector<std::string>& names,
                                              const Dialect& dialect);

/// Whether some line defines a value and uses it again, beyond the nine groups that FileCheck can refer back to. Such a
/// line needs two directives, which --match-full-lines does not allow.
[[nodiscard]] bool needs_split(const outputs::Part& function, const Dialect& dialect);

}  // namespace checks::generate
