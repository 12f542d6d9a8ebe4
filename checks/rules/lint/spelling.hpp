// Guesses which directive was meant by a word that has a colon, but that no FileCheck call reads.
#pragma once

#include <optional>
#include <string>

#include "checks/rules/lint/test_file.hpp"

namespace checks::rules {

struct Misspelling {
  std::string meant;  ///< The directive that was probably meant. Empty if there is no good guess.
  bool is_sure = false;
  bool could_be_prefix = false;
  bool joins_line_above = false;
  bool is_sure_if_met = false;  ///< As in Mend.
};

/// Whether `written` is `meant` with one letter added, dropped or changed, or two swapped. A difference in a digit does
/// not count, since prefixes like GFX8 and GFX9 are distinct on purpose.
[[nodiscard]] bool is_one_slip(std::string_view written, std::string_view meant);

/// Nothing if the word is like no enabled directive.
[[nodiscard]] std::optional<Misspelling> judge_spelling(const TestFile& test, const Mark& mark);

}  // namespace checks::rules
