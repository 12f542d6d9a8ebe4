// The checks that a test has, grouped by function, and whether each group is one that we wrote.
#pragma once

#include <string>
#include <vector>

#include "checks/edit/marks.hpp"
#include "semantics/source.hpp"

namespace checks::generate {

/// FileCheck refuses a prefix that has no directive, so a prefix that needs no checks gets a NOT with this pattern.
constexpr std::string_view placeholder = "this prefix needs no checks of its own";

struct OldBlock {
  std::string function;  ///< Empty if it has no label.
  std::string_view prefix;
  std::vector<const Mark*> marks;
  bool has_our_form = false;
  bool is_definitions = false;  ///< It is between two fences, which are comments that hold only a dot.
};

/// A pattern without its regexes and variables.
[[nodiscard]] std::string text_of(const Mark& mark);
/// The variable that a check of a definition starts with, as in `[[META3]] = ...`; empty if there is none.
[[nodiscard]] std::string_view subject_of(const Mark& mark);
[[nodiscard]] Names variables_in(const Mark& mark);
/// Whether it is a NEXT, SAME or EMPTY.
[[nodiscard]] bool is_chained(const Mark& mark);

/// Splits `marks` into blocks, in file order. Each mark is in exactly one block.
[[nodiscard]] std::vector<OldBlock> old_blocks(const semantics::Source& test, const std::vector<Mark>& marks);

/// Whether a line of a test is a fence around the checks of definitions: `;.`, as in the tests of LLVM's scripts.
[[nodiscard]] bool is_fence_line(const semantics::Source& test, semantics::Line line);

}  // namespace checks::generate
