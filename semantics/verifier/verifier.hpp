// Checks a given assignment against Definition 12.4.3. It chooses no matches itself and shares no search code with the
// greedy engine or the solver, so it is an independent test of both.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "semantics/assignment.hpp"
#include "semantics/check_file.hpp"
#include "semantics/deadline.hpp"

namespace semantics {

/// The clauses of the definition, under the names that docs/semantics.md and the solver use.
enum class Rule : std::uint8_t { Match, Order, Line, Dag, Not, Count, Value, Label };

[[nodiscard]] std::string_view name_of(Rule rule);

struct Violation {
  Rule rule;
  DirectiveId directive;
  bool certain = true;  ///< False if Boost gave up before it could tell.

  bool operator==(const Violation&) const = default;
};

/// Empty if the assignment satisfies the file. A directive without matches is a violation, and the rest are still
/// judged. Throws LimitReached.
[[nodiscard]] std::vector<Violation> verify(const CheckFile& file, std::string_view input, const Assignment& assignment,
                                            Deadline deadline = no_deadline);

}  // namespace semantics
