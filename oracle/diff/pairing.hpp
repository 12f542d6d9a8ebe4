// What it means, and what it costs, to pair one row with one line.
#pragma once

#include <map>
#include <unordered_set>

#include "oracle/diff/costs.hpp"
#include "oracle/diff/fixed_points.hpp"
#include "oracle/diff/resemblance.hpp"
#include "oracle/diff/values.hpp"
#include "outputs/reading.hpp"

namespace oracle::diff {

struct Pairing {
  Cost cost = cost::impossible;
  Permille resemblance = 0;
  bool matches = false;  ///< If false, the line has changed.
  Span span;             ///< The match, or else the whole of the text that was offered.
  std::vector<Binding> bindings;
};

/// A row's matches, one for each step.
struct RowMatch {
  std::vector<Match> matches;
  std::vector<Binding> bindings;
  bool has_unknown_use = false;  ///< A use without a value stood for anything that its definition can match.

  [[nodiscard]] Span span() const { return matches.front().span.hull(matches.back().span); }
};

/// Holds what all parts of the diff share.
class Pairer {
 public:
  /// `old_input` is as in `find_diff`.
  Pairer(solver::Workspace& shared, const semantics::Source& text, const semantics::Source* old_input = nullptr);

  /// Matches a row as FileCheck would, starting in `range`, which lies on one line. With `ignores_values`, each
  /// variable may hold anything.
  [[nodiscard]] std::optional<RowMatch> match(RowId id, Span range, std::span<const Binding> earlier,
                                              bool ignores_values = false);
  /// The start of the first match of the row's first step in `range`, if its variables may hold anything.
  [[nodiscard]] std::optional<Offset> find_start(RowId id, Span range);

  [[nodiscard]] Pairing pair(RowId id, Span range, std::span<const Binding> earlier);
  /// A lower bound on the cost of `pair`, for any values. `matches` tells whether the row matches if they are ignored.
  [[nodiscard]] Cost least_cost(RowId id, Span range, bool matches);
  [[nodiscard]] Cost missing_cost(RowId id);
  /// The line that the row's old line has become, if that is known.
  [[nodiscard]] std::optional<Line> own_line(RowId id) const { return fixed ? fixed->own_line(id) : std::nullopt; }
  /// Whether the line that holds `at` is known to have been in the old output, in some form.
  [[nodiscard]] bool was_there(Offset at) const { return fixed && !fixed->is_new(input.line_of(at)); }

  [[nodiscard]] const PatternWords& words_of(RowId id);
  [[nodiscard]] const LineWords& words_of(Span range);
  [[nodiscard]] const semantics::Directive& directive_of(RowId id) const {
    return model.directive_of(rows[id].steps.front());
  }

  solver::Workspace& workspace;
  const solver::Model& model;
  const semantics::Source& input;
  const outputs::Reading reading;
  const outputs::FunctionMap& functions = reading.functions();
  const Rows rows;
  Values values;
  std::optional<FixedPoints> fixed;

 private:
  [[nodiscard]] bool takes_new_blank(StepId step, const semantics::Piece& definition, Span capture) const;
  /// What each use of a step matches. `texts` holds the values. Returns whether all of them are known.
  bool fill_operands(StepId step, const TentativeValues* tentative, std::deque<std::string>& texts);
  [[nodiscard]] Cost changed_cost(RowId id, Span range, Permille resemblance);
  [[nodiscard]] Cost matching_cost(RowId id, Span range);
  [[nodiscard]] Cost naming_cost(RowId id, Span range);
  [[nodiscard]] Cost misnaming_cost(std::span<const Binding> bindings) const;
  Cost read_values(RowId id, std::span<const Word* const> partners, TentativeValues& tentative);

  std::vector<semantics::Operand> operands_;
  Table<RowId, std::shared_ptr<const PatternWords>> row_words_;
  std::map<Span, LineWords> line_words_;
  std::unordered_set<std::size_t> variable_names_;
  std::unordered_set<std::size_t> defined_names_;  ///< Of the values and blocks that the input defines.
};

}  // namespace oracle::diff
