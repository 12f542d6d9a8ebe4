// Decides whether a check file holds declaratively (Definition 12.4.3), and gives the evidence either way.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/assignment.hpp"
#include "semantics/check_file.hpp"
#include "semantics/deadline.hpp"

namespace solver {

using semantics::Clock;
using semantics::Deadline;
using semantics::no_deadline;

/// Narrows what counts as an assignment, for callers that want a more natural one.
struct Restrictions {
  /// `index` is the match's place in the directive's list. It `abuts` if it starts where its search range may.
  std::function<bool(semantics::DirectiveId, std::size_t index, const semantics::Match&, bool abuts)> admits;
  /// Each pair is a positive directive, and a NOT that must also hold in the gap before each of its rounds.
  std::vector<std::pair<semantics::DirectiveId, semantics::DirectiveId>> guards;
  /// Whether a DAG's `^` may hold at the end of an earlier member of its group.
  bool sibling_anchors = true;
};

struct Settings {
  Deadline deadline = no_deadline;
  /// After this, one conflict is enough.
  Deadline enough_conflicts = no_deadline;
  bool wants_conflicts = true;  ///< If false, the first sign that no assignment exists ends the search.
  Restrictions restrictions;
};

/// The text of each use in a pattern; nothing where it has no value or may have any.
using UseTexts = std::vector<std::optional<std::string>>;

/// Where taking the leftmost match every time comes to a halt.
struct Obstacle {
  enum class Kind : std::uint8_t { NoMatch, NoValue, WrongLine, Forbidden };

  Kind kind = Kind::NoMatch;
  semantics::DirectiveId directive;
  std::size_t round = 0;  ///< Of a COUNT, from 0.
  semantics::Span range;
  semantics::Span found;  ///< WrongLine and NotMatch.
  UseTexts texts;
  std::vector<semantics::Fault> faults;  ///< NoValue.
  bool direct = true;  ///< False if what precedes it is in an earlier conflict, so that its line is not known.
};

/// Directives that cannot all be met, whatever the others match.
struct Conflict {
  struct Member {
    semantics::DirectiveId directive;
    std::optional<semantics::Match> attempt;  ///< Its last match on the way to the obstacle.
  };

  std::vector<Member> members;  ///< In file order.
  std::optional<Obstacle> obstacle;
  bool minimal = true;  ///< False if a limit ended the search for members to drop.
};

/// A match that is not the one that a leftmost search gives after the matches before it.
struct Departure {
  semantics::DirectiveId directive;
  std::size_t index = 0;  ///< In the directive's list of matches.
  std::optional<semantics::Match> leftmost;
  Obstacle avoided;
  bool needs_sibling_anchor = false;  ///< Its `^` holds only at the end of an earlier member of its DAG group.
};

enum class Verdict : std::uint8_t { Holds, Impossible, Unknown };

struct Solution {
  Verdict verdict = Verdict::Unknown;
  /// Holds: accepted by the verifier. Impossible: the matches of the directives outside the conflicts.
  semantics::Assignment assignment;
  std::vector<Departure> departures;
  std::vector<Conflict> conflicts;  ///< They share no directive but labels.
  /// Why the verdict is Unknown, or why there may be more conflicts than are listed.
  std::string limit;
};

/// Throws std::logic_error if the verifier refuses what the solver found.
[[nodiscard]] Solution solve(const semantics::CheckFile& file, std::string_view input, const Settings& settings);

/// The problem as commented SMT-LIB text on which `z3` gives the solution's verdict; nothing if that would be too
/// large.
[[nodiscard]] std::optional<std::string> to_smt2(const semantics::CheckFile& file, const semantics::Source& input,
                                                 const Solution& solution, Deadline deadline);

/// Gives Z3 the whole file, with no narrowing and no first guess. It suits small cases, and tests of the encoding.
[[nodiscard]] Solution solve_with_z3_alone(const semantics::CheckFile& file, std::string_view input);

}  // namespace solver
