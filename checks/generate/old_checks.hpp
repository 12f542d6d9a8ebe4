// The checks that a test has, grouped by function, and whether each group is one that we wrote.
#pragma once

#include <string>
#include <vector>

#include "checks/edit/marks.hpp"

namespace checks::generate {

/// FileCheck refuses a prefix that has no directive, so a prefix that needs no checks gets a NOT with this pattern.
constexpr std::string_view placeholder = "this prefix needs no checks of its own";

struct OldBlock {
  std::string function;  ///< Empty if it has no label.
  std::string_view prefix;
  std::vector<const Mark*> marks;
  bool has_our_form = false;
};

/// A pattern without its regexes and variables.
[[nodiscard]] std::string text_of(const Mark& mark);
/// Whether it is a NEXT, SAME or EMPTY.
[[nodiscard]] bool is_chained(const Mark& mark);
/// Whether it checks the last line of a function.
[[nodiscard]] bool closes_function(const Mark& mark);

/// Splits `marks` into blocks, in file order. Each mark is in exactly one block.
[[nodiscard]] std::vector<OldBlock> old_blocks(const std::vector<Mark>& marks);

}  // namespace checks::generate
