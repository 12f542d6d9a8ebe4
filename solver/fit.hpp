// Whether one match can stand among matches that are already chosen.
#pragma once

#include <optional>
#include <vector>

#include "semantics/search/contexts.hpp"
#include "solver/workspace.hpp"

namespace solver {

/// The matches of the earlier members of a DAG group, in input order.
class Taken {
 public:
  void add(Span span);
  [[nodiscard]] bool empty() const { return spans_.empty(); }
  [[nodiscard]] Offset begin() const { return spans_.front().begin; }
  /// These two are meaningful only while no two of the matches overlap.
  [[nodiscard]] std::optional<Span> first_overlapping(Span span) const;
  [[nodiscard]] bool ends_at(Offset offset) const;

 private:
  std::vector<Span> spans_;
};

struct Surroundings {
  Offset previous_end;
  bool start_is_open = false;  ///< Something relaxed precedes it, so its range may start anywhere.
  std::optional<Span> scan;    ///< That ends its block, unless there is none or it is relaxed.
  const Taken& siblings;
};

/// The rules of order, overlap, anchors and labels. Line rules, NOTs and values are the caller's.
[[nodiscard]] bool fits(const Workspace& workspace, StepId step, Span span, semantics::Contexts contexts,
                        const Surroundings& around);

}  // namespace solver
