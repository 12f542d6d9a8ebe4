#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "semantics/text.hpp"
#include "solver/smt/formula.hpp"

namespace solver::smt {

/// Where a match or a DAG group starts or ends, in the order encoding: one atom `name>=n` for each offset it can have.
class Edge {
 public:
  enum class Side : std::uint8_t { Begin, End };
  struct Option {
    semantics::Offset offset;
    Literal chosen;
  };

  /// Defines a beginning as the least offset of the chosen options, and an end as the greatest.
  Edge(Formula& formula, Section& definitions, const std::string& name, Side side, std::vector<Option> options);

  [[nodiscard]] const std::vector<semantics::Offset>& offsets() const { return offsets_; }
  [[nodiscard]] Literal at_least(semantics::Offset offset) const;
  [[nodiscard]] Literal at_most(semantics::Offset offset) const { return !at_least(offset + 1); }

 private:
  std::vector<semantics::Offset> offsets_;
  std::vector<Literal> at_least_;
};

}  // namespace solver::smt
