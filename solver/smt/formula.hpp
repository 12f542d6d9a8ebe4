// A Boolean formula as plain data, so that the very same clauses go to Z3 and into --emit-smt2.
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

struct Atom {
  std::string name;
  std::string comment;
};

/// If all the conditions hold, so does one of the alternatives.
struct Clause {
  std::vector<Literal> conditions;
  std::vector<Literal> alternatives;
};

/// The clauses of one rule of Definition 12.4.3 for one directive. A section without a name holds clauses that always
/// apply, such as the definitions of helper atoms.
struct Section {
  std::string comment;
  std::optional<Literal> name;  ///< The section holds only while this is assumed, so unsat cores can name it.
  std::optional<semantics::DirectiveId> directive;
  std::vector<Clause> clauses;
  std::vector<std::vector<Literal>> at_most_one;

  /// Adds a clause, without its constant literals. A clause that the constants already satisfy is not added.
  void require(std::vector<Literal> conditions, std::vector<Literal> alternatives);
};

struct Formula {
  Formula() { atoms.add({"true", {}}); }

  Literal atom(std::string name, std::string comment = {}) {
    return {atoms.add({std::move(name), std::move(comment)})};
  }
  /// Empty sections are dropped.
  void add(Section section, const std::string& name = {});

  semantics::Table<AtomId, Atom> atoms;
  std::vector<Section> sections;
};

/// SMT-LIB text that ends by asking for the verdict and, if `with_core`, for the rules that clash.
[[nodiscard]] std::string print(const Formula& formula, bool with_core);

}  // namespace solver::smt
