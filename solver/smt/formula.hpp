// A Boolean formula as plain data, so that only z3_solver.cpp needs to include Z3.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "semantics/index.hpp"

namespace solver::smt {

using AtomId = semantics::Index<struct AtomTag>;

/// Atom 0 is the constant true.
struct Literal {
  AtomId atom;
  bool negated = false;

  constexpr Literal operator!() const { return {atom, !negated}; }
  bool operator==(const Literal&) const = default;
};
constexpr Literal always{};
constexpr Literal never = !always;

/// If all the conditions hold, so does one of the alternatives.
struct Clause {
  std::vector<Literal> conditions;
  std::vector<Literal> alternatives;
};

/// The clauses of one rule of Definition 12.4.3 for one directive. A section without a name holds clauses that always
/// apply, such as the definitions of helper atoms.
struct Section {
  std::optional<Literal> name;  ///< The section holds only while this is assumed, so unsat cores can name it.
  std::optional<semantics::DirectiveId> directive;
  std::vector<Clause> clauses;
  std::vector<std::vector<Literal>> at_most_one;

  /// Adds a clause, without its constant literals. A clause that the constants already satisfy is not added.
  void require(std::vector<Literal> conditions, std::vector<Literal> alternatives);
};

struct Formula {
  Literal atom() { return {AtomId{atoms++}}; }
  /// Empty sections are dropped. One that has a directive gets a name.
  void add(Section section);

  std::size_t atoms = 1;
  std::vector<Section> sections;
};

}  // namespace solver::smt
