// The trace of a run of Algorithm 12.4.4: one step for each search, and one more for each match on the wrong line.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "semantics/bindings.hpp"
#include "semantics/directive.hpp"

namespace greedy {

struct Step {
  enum class Outcome : std::uint8_t {
    Found,        ///< The pattern matched. For a NOT, that is an error.
    NotFound,     ///< The pattern did not match. For a NOT, that is success.
    Unevaluable,  ///< A use has no value, so nothing was searched.
    Discarded,    ///< A DAG's match overlaps an earlier one of its group.
    WrongLine,    ///< The match just found breaks the NEXT, SAME or EMPTY rule. `range` is the gap before it.
  };

  Outcome outcome = Outcome::Found;
  semantics::DirectiveId directive;
  bool label_scan = false;
  std::uint32_t round = 1;       ///< Which round of a COUNT this is, from 1.
  std::uint32_t last_round = 1;  ///< Above `round` if the match is empty and all later rounds would repeat it.
  semantics::Span range;
  semantics::Match match;
  semantics::Span overlapped;            ///< For Discarded: the earlier match that this one overlaps.
  std::vector<semantics::Fault> faults;  ///< For Unevaluable: why a use has no value.

  [[nodiscard]] bool is_error(semantics::Kind kind) const {
    if (outcome == Outcome::Found) return kind == semantics::Kind::Not;
    if (outcome == Outcome::NotFound) return kind != semantics::Kind::Not;
    return outcome != Outcome::Discarded;
  }
};

/// Sees each step, with the variables as they stand after it.
using Observer = std::function<void(const Step&, const semantics::Bindings&)>;

}  // namespace greedy
