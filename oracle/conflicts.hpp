// The facts that make a conflict plain: where each of its directives can match, and what stops the last one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "oracle/diff/diff.hpp"
#include "oracle/diff/fuzzy_pattern.hpp"
#include "semantics/search/matcher.hpp"
#include "solver/solver.hpp"

namespace oracle {

struct Value {
  std::string_view name;
  std::string text;
};

struct Member {
  semantics::DirectiveId directive;
  std::optional<semantics::Span> attempt;  ///< Its leftmost match after those before it.
  std::size_t lines_matched = 0;           ///< In the whole input, with any values, counted up to `many_lines`.
  std::vector<Value> captures;             ///< Those of the attempt that other members read.
};

constexpr std::size_t many_lines = 100;

/// Why one directive cannot follow the attempts of the others.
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
  std::string wanted;                    ///< The pattern, with values in place of uses.
  std::optional<semantics::Span> found;  ///< A match that it cannot have.
  std::optional<Likeness> due;           ///< The line that a NEXT, SAME or EMPTY had to be on, if the input has it.
  std::optional<Likeness> nearest;       ///< A line in range that is like the pattern, and more so than `due`.
};

struct Conflict {
  std::vector<Member> members;
  std::optional<Impasse> impasse;
  bool minimal = true;

  /// The directive that the conflict is reported at.
  [[nodiscard]] semantics::DirectiveId focus() const {
    return impasse ? impasse->obstacle.directive : members.back().directive;
  }
};

/// A `diff` knows better which line was meant. After the deadline, only the first few conflicts are studied in full.
[[nodiscard]] std::vector<Conflict> describe_conflicts(const semantics::CheckFile& file, const semantics::Source& input,
                                                       const std::vector<solver::Conflict>& conflicts, const Diff* diff,
                                                       semantics::Deadline deadline);

/// A conflict is shown by its first members and its last, however many lie between.
constexpr std::size_t first_members_shown = 2;
constexpr std::size_t last_members_shown = 4;

}  // namespace oracle
