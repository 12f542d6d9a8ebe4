// Definition 12.4.3 as an SMT-LIB script, clause by clause: each match has integers for its begin and its end, and each
// rule (clauses.hpp) is one assertion about them. It shares only the model and the pattern search with the solver's own
// encoding, and has none of its dominance, narrowing or counting. So Z3's answer on it is an independent judgement of a
// conflict.
#pragma once

#include "solver/plain/matches.hpp"

namespace solver::plain {

struct Request {
  std::vector<DirectiveId> directives;  ///< Sorted. All others are relaxed.
  std::size_t budget = 0;               ///< How many matches may be listed. Each term of the script counts for several.
  /// If set, only matches that begin in it are listed, and the script says of the rest only that they begin outside it.
  /// That is weaker than the definition, so `unsat` is still a proof, wherever the window is put.
  std::optional<OffsetRange> window;
  /// If set, the first match that is no label's must begin in it. `unsat` is then a proof only for that case.
  std::optional<OffsetRange> first_begins;
  /// If set, each step must match inside the match that it has here. That is stronger, so `sat` is still a proof.
  const Placements* confined_to = nullptr;
  /// If set, the assertions get names, and comments that quote this input.
  const semantics::Source* annotated = nullptr;
};

/// The unknowns of one step.
struct StepUnknowns {
  StepId step;
  std::string name;                  ///< Its unknowns are `name.begin`, `name.end`, and those of `texts`.
  std::vector<std::size_t> tracked;  ///< The pieces that have an unknown for their text.
  std::vector<std::string> texts;
  std::deque<semantics::Choices> choices;  ///< What its uses may be. `operands` points into this.
  std::vector<semantics::Operand> operands;
};

struct Script {
  std::string text;  ///< Declarations and assertions, without any other command.
  std::deque<StepUnknowns> steps;
  TextNumbers texts;
};

/// Throws LimitReached.
[[nodiscard]] Script write_script(Workspace& workspace, const Request& request);

}  // namespace solver::plain
