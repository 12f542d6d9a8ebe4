// Builds the Program for one search, by joining a pattern's literal text and the values of its uses with the code of
// its regexes. Each regex is compiled once and cached, unless the pattern has a written back-reference.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "semantics/pattern.hpp"
#include "semantics/search/program.hpp"

namespace semantics {

/// The texts that a use may stand for: sorted, without repeats, and in lower case if the pattern ignores case.
using Choices = std::vector<std::string>;

/// What a use matches: one value, any of several values, or whatever a regex matches when its anchors are ignored.
using Operand = std::variant<std::string_view, const Choices*, const Regex*>;

namespace search {

/// One linker must serve only one check file, because its cache is indexed by Regex::id.
class Linker {
 public:
  /// `operands` has an entry for each use. `tracked` lists the pieces for which the search must report every placement,
  /// not only the preferred one. Returns null if nothing can match, or else a program that is valid until the next
  /// call.
  const Program* link(const Pattern& pattern, std::span<const Operand> operands,
                      std::span<const std::size_t> tracked = {});

 private:
  void keep_groups(std::size_t groups);
  void add_text(std::string_view text);
  void add_regex(const Regex& regex);
  void add_operand(const Operand& operand);
  void add_backreference(const Pattern& pattern, std::size_t index);
  void add_slot(Instruction::Op op, std::size_t slot);
  void track_slots(std::size_t first_slot);
  void note_followers();

  std::vector<Code> code_by_regex_;
  Program program_;
  std::string run_;          ///< The text of the last instructions that are all Text.
  std::size_t run_end_ = 0;  ///< Where those end.
  bool is_run_first_ = false;
};

}  // namespace search
}  // namespace semantics
