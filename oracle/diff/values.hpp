// The values of variables along a diff. A variable has the value that its definition captures on the line that the
// definition is paired with. If the definition is missing, the first use that is paired with a line supplies the value.
#pragma once

#include <deque>

#include "oracle/diff/rows.hpp"
#include "oracle/diff/word_pattern.hpp"

namespace oracle::diff {

/// One capture of one step.
using DefinitionId = semantics::Index<struct DefinitionTag>;

struct Binding {
  DefinitionId definition;
  std::string_view value;
};

/// Values that are still on trial. They take precedence over the settled ones.
struct TentativeValues {
  std::span<const Binding> earlier;  ///< From the rows above, sorted by definition.
  std::vector<Binding> own;          ///< From the row in hand.
};

class Values {
 public:
  explicit Values(solver::Workspace& workspace);

  [[nodiscard]] DefinitionId definition(StepId step, std::size_t capture) const { return firsts_[step] + capture; }
  [[nodiscard]] DefinitionId definition(const solver::Origin& origin) const {
    return definition(origin.step, origin.capture);
  }
  [[nodiscard]] std::string_view name_of(DefinitionId id) const { return names_[id]; }
  /// Whether a step after `step`, or a NOT, reads the definition.
  [[nodiscard]] bool is_read_after(DefinitionId id, StepId step) const { return last_readers_[id] > step; }

  [[nodiscard]] std::optional<std::string_view> find(DefinitionId id, const TentativeValues& tentative = {}) const;
  /// Nothing if a value is not known, or if the use cannot be evaluated.
  [[nodiscard]] std::optional<std::string> text_of(const solver::Use& use, const TentativeValues& tentative = {}) const;
  /// The binding that a definition makes when it matches `text`. `text` must outlive this object.
  [[nodiscard]] Binding capture(DefinitionId id, const semantics::Piece& piece, std::string_view text);
  /// The value of the use's unknown variable that would give it this text, if one can be found.
  [[nodiscard]] std::optional<Binding> infer(const solver::Use& use, std::string_view text,
                                             const TentativeValues& tentative);
  /// Stores a text for as long as this object lives.
  [[nodiscard]] std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

  void settle(std::span<const Binding> bindings);
  [[nodiscard]] std::size_t settled_count() const { return journal_.size(); }
  /// Forgets all but the first `count` values that were settled.
  void rewind(std::size_t count);

  /// The row's pattern with the values of its uses and, if `fills_definitions`, of its definitions.
  [[nodiscard]] WordPattern pattern_of(const Row& row, const TentativeValues& tentative,
                                       bool fills_definitions = false) const;

  /// No variable holds more than one operand, as in the checks of a generator. A `.*` that takes more hides a change.
  bool are_single = false;

 private:
  solver::Workspace& workspace_;
  Table<StepId, DefinitionId> firsts_;
  Table<DefinitionId, std::string_view> names_;
  Table<DefinitionId, StepId> last_readers_;
  Table<DefinitionId, std::optional<std::string_view>> settled_;
  std::vector<DefinitionId> journal_;
  std::deque<std::string> texts_;
};

/// Which capture of its step a defining piece is.
[[nodiscard]] std::size_t capture_index(const semantics::Pattern& pattern, const semantics::Piece& piece);

/// The step's use for a piece that is one.
[[nodiscard]] const solver::Use& use_at(const solver::Step& step, const semantics::Piece& piece);

}  // namespace oracle::diff
