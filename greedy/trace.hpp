// What a run of Algorithm 12.4.4 leaves behind: one step for each search, and one for each broken line rule.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "semantics/bindings.hpp"
#include "semantics/directive.hpp"

namespace greedy {

struct Step {
  enum class Outcome : std::uint8_t {
    Found,        ///< A failure for a NOT.
    NotFound,     ///< A success for a NOT.
    Unevaluable,  ///< A use has no value, so nothing was searched.
    Discarded,    ///< A DAG's match overlaps an earlier one of its group.
    WrongLine,    ///< The match just found breaks the NEXT, SAME or EMPTY rule. `range` is the gap before it.
  };

  Outcome outcome = Outcome::Found;
  semantics::DirectiveId directive;
  bool label_scan = false;
  std::uint32_t round = 1;       ///< Of a COUNT.
  std::uint32_t last_round = 1;  ///< Later than `round` if all the remaining rounds repeat this one.
  semantics::Span range;
  semantics::Match match;
  semantics::Span overlapped;            ///< Discarded.
  std::vector<semantics::Fault> faults;  ///< Unevaluable.

  [[nodiscard]] bool is_error(semantics::Kind kind) const {
    if (outcome == Outcome::Found) return kind == semantics::Kind::Not;
    if (outcome == Outcome::NotFound) return kind != semantics::Kind::Not;
    return outcome != Outcome::Discarded;
  }
};

/// Sees each step, with the variables as they stand after it.
using Observer = std::function<void(const Step&, const semantics::Bindings&)>;

}  // namespace greedy
