// Definition 12.4.3 as Boolean clauses over the candidates of a problem. Each candidate is an atom, and each group's
// start and end is an Edge. The clauses of one rule for one directive form a named Section, so an unsat core reads back
// as check lines.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "solver/exact/problem.hpp"
#include "solver/smt/edge.hpp"
#include "solver/smt/formula.hpp"

namespace solver::smt {

class Encoding {
 public:
  Encoding(Workspace& workspace, const exact::Problem& problem);

  /// Adds a clause against a NOT failure that was found in a proposed solution.
  void learn(const exact::BlockingClause& clause);

  [[nodiscard]] Formula& formula() { return formula_; }
  /// For each candidate of the slot, the literal that is true if the slot takes it.
  [[nodiscard]] const std::vector<Literal>& choices(exact::SlotId slot) const { return choices_[slot]; }

 private:
  void encode_match(exact::SlotId id);
  void define_edges(exact::GroupId id);
  void encode_order(exact::GroupId id);
  void encode_line(exact::GroupId id);
  void encode_dag(exact::GroupId id);
  void encode_twins(exact::GroupId id);
  void encode_not(exact::GroupId id);
  void encode_anchors(exact::SlotId id);
  void encode_label(exact::SlotId id);
  void encode_value(const exact::ValueConstraint& flow);

  [[nodiscard]] std::vector<Edge::Option> options(exact::SlotId slot, Edge::Side side) const;
  [[nodiscard]] std::vector<Literal> siblings_ending_at(exact::SlotId id, Offset offset) const;
  Literal ends_at(exact::GroupId group, Offset offset);
  Literal holds_value(exact::Cell cell, exact::ValueId value);
  void add_rule(exact::SlotId slot, Section section);
  void add_rule(DirectiveId directive, Section section);

  Workspace& workspace_;
  const exact::Problem& problem_;
  Formula formula_;
  Table<exact::SlotId, std::vector<Literal>> choices_;
  Table<exact::GroupId, Edge> begins_;
  Table<exact::GroupId, Edge> ends_;
  std::map<std::pair<exact::GroupId, Offset>, Literal> exact_ends_;
  std::map<std::pair<exact::SlotId, std::size_t>, std::map<exact::ValueId, Literal>> values_;
};

}  // namespace solver::smt
