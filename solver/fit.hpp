// Whether one match can stand among matches that are already chosen.
#pragma once

#include <optional>
#include <vector>

#include "semantics/search/contexts.hpp"
#include "solver/workspace.hpp"

namespace solver {

/// The matches of the earlier members of a DAG group, in input order.
class SiblingMatches {
 public:
  void add(Span span);
  [[nodiscard]] bool empty() const { return spans_.empty(); }
  [[nodiscard]] Offset begin() const { return spans_.front().begin; }
  /// The first match that overlaps `span`. This and `ends_at` use binary search, so the matches must be disjoint.
  [[nodiscard]] std::optional<Span> first_overlapping(Span span) const;
  [[nodiscard]] bool ends_at(Offset offset) const;

 private:
  std::vector<Span> spans_;
};

/// The matches already chosen around the one that is being tested.
struct Surroundings {
  Offset previous_end;
  bool start_is_open = false;  ///< The directive before is relaxed, so the search range may start anywhere.
  std::optional<Span> scan;    ///< The label match that ends the block, unless there is none or it is relaxed.
  const SiblingMatches& siblings;
};

/// Whether `span` meets the rules of order, DAG overlap, anchors and labels. The caller checks line rules, NOTs and
/// values.
[[nodiscard]] bool fits(const Workspace& workspace, StepId step, Span span, semantics::Contexts contexts,
                        const Surroundings& around);

}  // namespace solver
