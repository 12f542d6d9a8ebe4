// A check file as the unknowns of Definition 12.4.3, with each use tied to the one definition that reaches it.
//
// A step is one match to be found. CHECK, NEXT, SAME, EMPTY and DAG have one step each, COUNT-n has n, and NOT has
// none. A label has two, because FileCheck searches for it twice: the scan finds the end of the block, and the rematch
// is the block's last check. A stage is one step or one DAG group. Stages follow each other in the input, and NOTs and
// line rules apply to the gaps between them.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "semantics/check_file.hpp"
#include "solver/solver.hpp"

namespace solver {

using semantics::DirectiveId;
using semantics::Match;
using semantics::Offset;
using semantics::Span;
using semantics::Table;

using StepId = semantics::Index<struct StepTag>;
using StageId = semantics::Index<struct StageTag>;

using semantics::LimitReached;

/// Where the value that a use reads comes from.
struct Origin {
  enum class Kind : std::uint8_t { Undefined, Constant, Capture };

  Kind kind = Kind::Undefined;
  semantics::VariableId variable;
  std::string constant;
  StepId step;
  std::size_t piece = 0;    ///< For a Capture: the index of the defining piece in the step's pattern.
  std::size_t capture = 0;  ///< For a Capture: its index in Match::captures.
};

/// A `[[V]]` or `[[#expression]]`, with an origin for each variable that it reads.
struct Use {
  const semantics::Piece* piece;
  std::vector<Origin> origins;
};

/// One match to be found. Steps are numbered in the order in which values flow, so a scan precedes its block.
struct Step {
  enum class Role : std::uint8_t { InputStart, Match, Scan, Rematch, InputEnd };

  Role role = Role::Match;
  DirectiveId directive;
  std::size_t index = 0;  ///< Which of the directive's matches this is, such as the round of a COUNT.
  StageId stage;
  std::optional<StepId> scan;  ///< The scan of the label that ends this step's block.
  std::optional<DirectiveId> opening_label;
  std::vector<Use> uses;
  /// The stages whose NOTs are checked right after this step, with the values bound by then.
  std::vector<StageId> closes;

  [[nodiscard]] bool has_pattern() const { return role != Role::InputStart && role != Role::InputEnd; }
};

/// A CHECK-NOT as it applies to one gap, with the definitions that its uses read there.
struct NotCheck {
  DirectiveId directive;
  std::vector<Use> uses;
};

/// One step, or the steps of a DAG group, with the rules for the gap before it.
struct Stage {
  StepId first;
  StepId end;
  /// The stage before this one in the input. A scan and the first stage of its block both have the previous label's
  /// scan here.
  StageId previous;
  std::vector<NotCheck> nots;

  [[nodiscard]] auto steps() const { return ids_between(first, end); }
};

struct Model {
  const semantics::CheckFile& file;
  Table<StepId, Step> steps;
  Table<StageId, Stage> stages;
  Table<DirectiveId, std::vector<StepId>> steps_of;

  [[nodiscard]] const semantics::Directive& directive_of(StepId step) const {
    return file.directives[steps[step].directive];
  }
  [[nodiscard]] const semantics::Piece& definition_of(const Origin& origin) const {
    return directive_of(origin.step).pattern.pieces[origin.piece];
  }
  /// The line breaks wanted in the gap before a stage, if it has such a rule.
  [[nodiscard]] std::optional<std::size_t> line_rule(StageId stage) const;
  /// The stage whose gap a NOT covers, and the NOT as it applies there.
  [[nodiscard]] std::pair<StageId, const NotCheck*> gap_of(DirectiveId not_directive) const;
  /// Whether a step's match can end where its block does. The search range ends there too, so a `$` holds even in
  /// mid-line.
  [[nodiscard]] bool may_end_block(StepId step) const;
};

/// Throws LimitReached if the COUNTs ask for too many steps.
[[nodiscard]] Model build_model(const semantics::CheckFile& file, std::size_t input_size,
                                const Restrictions& restrictions);

/// The match that each step has, if it has one so far.
using Placements = Table<StepId, std::optional<Match>>;

[[nodiscard]] semantics::Assignment assignment_of(const Model& model, const Placements& placements);

}  // namespace solver
