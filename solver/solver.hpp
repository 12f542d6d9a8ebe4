// Decides whether a check file holds declaratively (Definition 12.4.3), and gives the evidence either way: an
// assignment, or the sets of directives that conflict.
//
// Real files have too many matches to hand them all to Z3. So the solver takes leftmost matches until a directive fails
// (guess.hpp), and solves exactly only a growing neighbourhood of that directive (widen.hpp). If the neighbourhood has
// a solution, guessing goes on from there. If not, it is cut down to a minimal conflict (shrink.hpp), whose members are
// then relaxed, that is, treated as absent, so that the next conflict can be found.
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
  /// If set, only matches that it returns true for may be used. `index` is the match's place in the directive's list of
  /// matches. `abuts` is true if the match starts right where its search range can start.
  std::function<bool(semantics::DirectiveId, std::size_t index, const semantics::Match&, bool abuts)> admits;
  /// Each pair is a positive directive, and a NOT that must also hold in the gap before each of its rounds.
  std::vector<std::pair<semantics::DirectiveId, semantics::DirectiveId>> guards;
  /// Whether a DAG's `^` may hold at the end of an earlier member of its group.
  bool sibling_anchors = true;
};

struct Settings {
  Deadline deadline = no_deadline;
  /// Once a conflict has been found, the search for more ends at this time.
  Deadline enough_conflicts = no_deadline;
  bool wants_conflicts = true;  ///< If false, the first sign that no assignment exists ends the search.
  Restrictions restrictions;
};

/// The text that each use in a pattern stands for; nothing if the use has no value, or reads a relaxed definition.
using UseTexts = std::vector<std::optional<std::string>>;

/// The directive that fails when every step takes its leftmost match, and how it fails.
struct Obstacle {
  enum class Kind : std::uint8_t { NoMatch, NoValue, WrongLine, Forbidden };

  Kind kind = Kind::NoMatch;
  semantics::DirectiveId directive;
  std::size_t round = 0;  ///< Which round of a COUNT failed, from 0.
  semantics::Span range;
  semantics::Span found;  ///< For WrongLine and Forbidden: the offending match.
  UseTexts texts;
  std::vector<semantics::Fault> faults;  ///< For NoValue: why a use has no value.
  /// False if the directive before this one is relaxed, so that the true start of `range` is not known.
  bool direct = true;
};

/// Directives that cannot all be met, whatever the others match.
struct Conflict {
  struct Member {
    semantics::DirectiveId directive;
    std::optional<semantics::Match> attempt;  ///< The last match that it took before the obstacle, if any.
  };

  std::vector<Member> members;  ///< In file order.
  std::optional<Obstacle> obstacle;
  bool minimal = true;  ///< False if a limit ended the search for members to drop.
};

/// A place where the solution differs from a leftmost search: the directive takes another match than the first one
/// after the matches before it.
struct Departure {
  semantics::DirectiveId directive;
  std::size_t index = 0;  ///< In the directive's list of matches.
  std::optional<semantics::Match> leftmost;
  /// The failure that the solver got past by choosing another match.
  Obstacle avoided;
  bool needs_sibling_anchor = false;  ///< Its `^` holds only at the end of an earlier member of its DAG group.
};

enum class Verdict : std::uint8_t { Holds, Impossible, Unknown };

struct Solution {
  Verdict verdict = Verdict::Unknown;
  /// If the verdict is Holds, a full assignment that the verifier has accepted. If it is Impossible, the matches of the
  /// directives outside the conflicts.
  semantics::Assignment assignment;
  std::vector<Departure> departures;
  std::vector<Conflict> conflicts;  ///< They share no directive but labels.
  /// Why the verdict is Unknown, or why there may be more conflicts than are listed.
  std::string limit;
};

/// Throws std::logic_error if the verifier refuses what the solver found.
[[nodiscard]] Solution solve(const semantics::CheckFile& file, std::string_view input, const Settings& settings);

/// Gives Z3 the plain encoding of the whole file, with no first guess and no narrowing. It finds at most one conflict.
[[nodiscard]] Solution solve_with_z3(const semantics::CheckFile& file, std::string_view input, Deadline deadline);

/// The plain encoding as commented SMT-LIB, on which any solver gives the solution's verdict; nothing if that would be
/// too large.
[[nodiscard]] std::optional<std::string> to_smt2(const semantics::CheckFile& file, const semantics::Source& input,
                                                 const Solution& solution, Deadline deadline);

}  // namespace solver
