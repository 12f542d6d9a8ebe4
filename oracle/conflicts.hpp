// A conflict is a set of directives that cannot all be met. The solver only names them. This adds what a report needs
// to explain one: where each directive can match, and what stops the one that fails.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "oracle/diff/diff.hpp"
#include "oracle/diff/nearest_line.hpp"
#include "semantics/search/matcher.hpp"
#include "solver/solver.hpp"

namespace oracle {

struct Member {
  semantics::DirectiveId directive;
  std::optional<semantics::Span> attempt;  ///< Its leftmost match after the matches of the members before it.
  /// How many input lines it matches if its variables may have any value, counted up to `many_lines`.
  std::size_t lines_matched = 0;
  /// The values that `attempt` captures and that a member of the conflict uses.
  std::vector<Value> captures;
};

constexpr std::size_t many_lines = 100;

/// Why one member of a conflict has no usable match, once the members before it have taken their leftmost matches.
struct Impasse {
  enum class Reason : std::uint8_t {
    Nowhere,      ///< It matches nowhere, whatever its variables hold.
    OtherValues,  ///< It matches nowhere with the values that it was given.
    NoValue,
    WrongLine,
    TooEarly,  ///< It matches only before its range, or overlapping its start.
    TooLate,   ///< It matches beyond the label that ends its block.
    Crowded,   ///< Other members of its DAG group hold all of its matches.
    TooFew,    ///< A COUNT runs out of matches.
    Forbidden,
  };

  Reason reason = Reason::Nowhere;
  solver::Obstacle obstacle;
  std::string wanted;  ///< The pattern, with values in place of uses.
  /// A match that is out of range, on the wrong line, taken by another DAG, or forbidden by a NOT.
  std::optional<semantics::Span> found;
  std::optional<Likeness> due;      ///< The line that a NEXT, SAME or EMPTY had to be on, if the input has it.
  std::optional<Likeness> nearest;  ///< A line in range that is like the pattern, and more so than `due`.
};

struct Conflict {
  std::vector<Member> members;
  std::optional<Impasse> impasse;
  bool minimal = true;
  bool confirmed = false;  ///< By Z3, on the plain encoding.

  /// Whether it is that a variable or an expression has no value, which no edit of the input can change.
  [[nodiscard]] bool lacks_value() const { return impasse && impasse->reason == Impasse::Reason::NoValue; }
  /// The directive that the conflict is reported at.
  [[nodiscard]] semantics::DirectiveId focus() const {
    return impasse ? impasse->obstacle.directive : members.back().directive;
  }
};

/// `diff` may be null. If it pairs a directive with an input line, that line is reported as the near miss. Once the
/// deadline has passed, only the first 50 conflicts get the full details.
[[nodiscard]] std::vector<Conflict> describe_conflicts(const semantics::CheckFile& file, const semantics::Source& input,
                                                       const std::vector<solver::Conflict>& conflicts,
                                                       const std::vector<bool>& confirmed, const Diff* diff,
                                                       semantics::Deadline deadline);

/// The report of a long conflict shows this many members from its start and from its end, and skips the middle.
constexpr std::size_t first_members_shown = 2;
constexpr std::size_t last_members_shown = 4;

}  // namespace oracle
