// What an old output, on which the checks pass, tells the pairing. Greedy gives each row's old line, and the line diff
// says where that went. The result is the row's own line.
#pragma once

#include "oracle/diff/line_diff.hpp"
#include "oracle/diff/rows.hpp"
#include "outputs/reading.hpp"

namespace oracle::diff {

class FixedPoints {
 public:
  /// `old_text` is canonical, and must outlive this object. Throws LimitReached.
  FixedPoints(const solver::Workspace& workspace, const Rows& rows, const semantics::Source& old_text,
              DiffedOutput input);

  [[nodiscard]] Line old_line(RowId row) const { return old_lines_[row]; }
  /// Nothing if the row's old line is gone.
  [[nodiscard]] std::optional<Line> own_line(RowId row) const { return successors[old_lines_[row]]; }
  /// Whether a line of the input was not in the old output in any form.
  [[nodiscard]] bool is_new(Line line) const { return !predecessors[line]; }

  const semantics::Source& old;
  const outputs::Reading old_reading;
  const LineMap successors;
  LineMap predecessors;

 private:
  Table<RowId, Line> old_lines_;
};

}  // namespace oracle::diff
