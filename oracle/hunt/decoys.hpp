// A decoy is an edit of a passing input that may lead a directive to the wrong match. For `CHECK: a` and
// `CHECK-NEXT: c`, one decoy is an extra line `a` above the real one. The kinds of edit follow the cases of Proposition
// 12.4.11.
#pragma once

#include <string>
#include <vector>

#include "oracle/greedy_run.hpp"

namespace oracle::hunt {

/// New text for a span of the canonical input.
struct Change {
  semantics::Span span;
  std::string text;
};

struct Decoy {
  std::vector<Change> changes;  ///< Disjoint, and in order.
  std::size_t lines = 1;        ///< How many lines it adds, changes or removes.

  [[nodiscard]] std::string applied_to(std::string_view input) const;
};

class Decoys {
 public:
  /// Greedy must pass on `input`, and both it and `file` must outlive this. If it `is_real`, no decoy defines a
  /// function or a value for a second time, and only a SAME's goes inside a line, since no compiler would print the
  /// others.
  Decoys(const semantics::CheckFile& file, const semantics::Source& input, bool is_real);

  /// The decoys aimed at one directive, with those that touch the fewest lines first. Adding a whole line is tried
  /// before editing within one, since real outputs mostly change that way.
  [[nodiscard]] std::vector<Decoy> for_directive(semantics::DirectiveId id) const;

 private:
  [[nodiscard]] std::vector<std::string> texts_for(semantics::DirectiveId id) const;
  [[nodiscard]] std::vector<std::string> forbidden_after(semantics::DirectiveId id) const;
  [[nodiscard]] semantics::Span line_around(semantics::Offset offset) const;
  void add_decoy(semantics::DirectiveId id, const std::string& decoy, std::vector<Decoy>& decoys) const;
  void add_run_ons(semantics::DirectiveId id, std::vector<Decoy>& decoys) const;
  void add_rivalry(semantics::DirectiveId id, semantics::DirectiveId rival, std::vector<Decoy>& decoys) const;

  const semantics::CheckFile& file_;
  const semantics::Source& input_;
  bool is_real_;
  GreedyRun run_;
  semantics::Table<semantics::DirectiveId, std::string> forbidden_;  ///< For each NOT, text that it would find.
  /// The spans of all of greedy's matches, in input order.
  std::vector<semantics::Span> spans_;
};

}  // namespace oracle::hunt
