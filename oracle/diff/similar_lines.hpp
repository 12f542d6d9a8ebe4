// The story pairs a row with one line or none, though the choice can be close. This finds the runner-up, so that a
// reader does not take a call that became a tail call for one that is gone.
#pragma once

#include <map>
#include <set>

#include "oracle/diff/story.hpp"

namespace oracle::diff {

class SimilarLines {
 public:
  SimilarLines(Pairer& pairer, const Story& story, const Section& section);

  /// For a missing or changed row of the section, a line that no row is paired with. Each line is offered only once.
  [[nodiscard]] std::optional<Line> take_for(RowId row);

 private:
  [[nodiscard]] bool could_be(RowId row, Span line, float likeness);
  [[nodiscard]] bool shares_rare_word(RowId row, Span line);
  [[nodiscard]] Span between_neighbours(RowId row) const;

  Pairer& pairer_;
  const Story& story_;
  const Section& section_;
  bool is_first_use_ = true;
  std::set<Span> free_lines_;                   ///< Listed on first use, since most sections have no edit.
  std::map<std::size_t, std::size_t> holders_;  ///< How often the free lines have each word, by its hash.
  std::size_t comparisons_ = 0;
};

}  // namespace oracle::diff
