// The diff pairs rows with lines of the input. A row is what the checks expect of one line: a directive, or one round
// of a COUNT, together with the SAMEs that follow it.
#pragma once

#include "solver/workspace.hpp"

namespace oracle::diff {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Line;
using semantics::Match;
using semantics::Offset;
using semantics::Span;
using semantics::Table;
using solver::StepId;
using RowId = semantics::Index<struct RowTag>;

struct Row {
  std::vector<StepId> steps;
  Kind kind = Kind::Plain;  ///< That of the first step. It is Same only after a DAG group.
  solver::StageId stage;    ///< That of the first step. The rows of a DAG group share it.

  /// Whether the row must be on the line after the previous match.
  [[nodiscard]] bool is_chained() const { return kind == Kind::Next || kind == Kind::Empty; }
};

using Rows = Table<RowId, Row>;

/// Where the diff has put a row.
struct Placement {
  Span range;  ///< The part of a line in which to match it.
  bool is_moved = false;
};

inline Rows rows_of(const solver::Model& model) {
  using Role = solver::Step::Role;
  Rows rows;
  for (const StepId id : model.steps.ids()) {
    const solver::Step& step = model.steps[id];
    if (step.role != Role::Match && step.role != Role::Rematch) continue;
    const Kind kind = model.directive_of(id).kind;
    if (kind == Kind::Same && rows[rows.end_id() - 1].kind != Kind::Dag) {
      rows[rows.end_id() - 1].steps.push_back(id);
    } else {
      rows.add({{id}, kind, step.stage});
    }
  }
  return rows;
}

}  // namespace oracle::diff
