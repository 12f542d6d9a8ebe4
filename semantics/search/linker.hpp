// Joins the cached code of a pattern's regexes with its literal text and values. Nothing is compiled per directive.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "semantics/pattern.hpp"
#include "semantics/search/program.hpp"

namespace semantics {

/// Sorted and without repeats; in lower case if the pattern ignores case.
using Choices = std::vector<std::string>;

/// What a use matches: its value, any of several values, or anything that a regex does with its anchors set aside.
using Operand = std::variant<std::string_view, const Choices*, const Regex*>;

namespace search {

/// Serves the patterns of one check file.
class Linker {
 public:
  /// `operands` has an entry for each use. Paths that differ in a `tracked` piece are kept apart. Null if nothing can
  /// match; else valid until the next call.
  const Program* link(const Pattern& pattern, std::span<const Operand> operands,
                      std::span<const std::size_t> tracked = {});

 private:
  void keep_groups(std::size_t groups);
  void add_text(std::string_view text);
  void add_regex(const Regex& regex);
  void add_operand(const Operand& operand);
  void add_backreference(const Pattern& pattern, std::size_t index);
  void add_slot(Instruction::Op op, std::size_t slot);
  void tell_apart(std::size_t first_slot);
  void note_followers();

  std::vector<Code> code_by_regex_;
  Program program_;
};

}  // namespace search
}  // namespace semantics
