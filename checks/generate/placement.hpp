// Takes old checks out of a test and puts new ones in, in the file's own style. Every other byte stays.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checks/generate/old_checks.hpp"
#include "checks/rules/lint/test_file.hpp"
#include "semantics/splice.hpp"

namespace checks::generate {

struct NewBlock {
  std::string function;
  std::vector<std::string> lines;  ///< Without comment marks.
  std::optional<semantics::Line> old_place;
  /// The block must go below `after` and above `before`. They are the nearest old checks that are kept and that match
  /// output before and after this function.
  const Mark* after = nullptr;
  const Mark* before = nullptr;
  bool is_definitions = false;
  std::vector<std::string> repeated_nots;  ///< Copies of kept NOTs, which go below the block.
};

class Placer {
 public:
  Placer(const semantics::Source& test, const rules::TestFile& file, bool has_note);

  /// Removes the directive's line. If the directive follows code on that line, only the comment is removed.
  void remove(const Mark& mark);
  /// Removes the fences around checks of definitions that have all been removed.
  void remove_fences(const std::vector<OldBlock>& blocks);
  /// Removes the empty comment lines, such as a lone `;`, that separated the removed blocks.
  void remove_separators();
  [[nodiscard]] bool removes(semantics::Line line) const { return removed_.contains(line); }

  /// Adds edits within lines that are kept, such as RUN lines.
  void change(const std::vector<semantics::Splice>& splices);

  /// The new text. `blocks` keep their order.
  [[nodiscard]] std::string finish(const std::string& note, const std::vector<NewBlock>& blocks) const;

 private:
  [[nodiscard]] std::string comment_line(const std::string& text) const;
  [[nodiscard]] std::string lines_of(const NewBlock& block, bool opens, bool closes) const;
  void keep_definitions_out_of_bodies(const std::vector<NewBlock>& blocks, std::vector<semantics::Line>& places) const;
  [[nodiscard]] std::vector<semantics::Line> places_for(const std::vector<NewBlock>& blocks) const;

  const semantics::Source& test_;
  const rules::TestFile& file_;
  bool has_note_;
  std::string line_end_;
  std::string comment_;
  std::set<semantics::Line> removed_;
  std::vector<semantics::Splice> splices_;
};

}  // namespace checks::generate
