// Offsets as Boolean atoms, so that a rule such as "starts after the previous match ends" needs no arithmetic.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "semantics/text.hpp"
#include "solver/smt/formula.hpp"

namespace solver::smt {

/// Where a match or a DAG group starts or ends, in the order encoding. If a match can end at 4, 9 or 15, the atoms are
/// `end>=9` and `end>=15`, and the second implies the first. `end>=4` is always true.
class Edge {
 public:
  enum class Side : std::uint8_t { Begin, End };
  struct Option {
    semantics::Offset offset;
    Literal chosen;
  };

  /// Adds clauses to `definitions` that make a Begin the least offset among the chosen options, and an End the
  /// greatest.
  Edge(Formula& formula, Section& definitions, Side side, std::vector<Option> options);

  [[nodiscard]] const std::vector<semantics::Offset>& offsets() const { return offsets_; }
  [[nodiscard]] Literal at_least(semantics::Offset offset) const;
  [[nodiscard]] Literal at_most(semantics::Offset offset) const { return !at_least(offset + 1); }

 private:
  std::vector<semantics::Offset> offsets_;
  std::vector<Literal> at_least_;
};

}  // namespace solver::smt
