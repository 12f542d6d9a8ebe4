#include "oracle/diff/alignment.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "oracle/diff/moves.hpp"
#include "oracle/diff/search.hpp"
#include "oracle/diff/support.hpp"
#include "oracle/greedy_run.hpp"

namespace oracle::diff {
namespace {

struct Suspects {
  std::set<RowId> rows;
  Cost cost = 0;  ///< What they add to the cost of the alignment.
};

class RowAligner {
 public:
  RowAligner(Pairer& pairer, const solver::Solution& solution)
      : pairer_(pairer), model_(pairer.model), values_(pairer.values), solvers_(model_.steps.size()) {
    for (const StepId id : model_.steps.ids()) {
      const solver::Step& step = model_.steps[id];
      if (step.has_pattern() && step.index < solution.assignment[step.directive].size())
        solvers_[id] = solution.assignment[step.directive][step.index];
    }
    if (!pairer.fixed) return;
    GreedyRun run = run_greedy(model_.file, pairer.input.text(), pairer.workspace.settings.deadline);
    for (const GreedyError& error : run.errors) run.matches[error.step.directive].clear();
    greedy_ = std::move(run.matches);
  }

  Alignment align_all() && {
    alignment_.outline = outline_of(pairer_, solvers_);
    alignment_.rows = Table<RowId, AlignedRow>{pairer_.rows.size()};
    try {
      for (const Section& section : alignment_.outline.sections) {
        if (contradicts_old_output(section) || !adopt_solvers_matches(section)) align(section);
        ++alignment_.sections_aligned;
      }
    } catch (const semantics::LimitReached&) {
      alignment_.is_exhaustive = false;
    }
    return std::move(alignment_);
  }

 private:
  /// Whether the solver has met the section's checks on other lines than their own, and FileCheck has not.
  [[nodiscard]] bool contradicts_old_output(const Section& section) const {
    const auto is_on_own_line = [&](RowId row) {
      const std::optional<Match>& match = solvers_[pairer_.rows[row].steps.front()];
      return match && pairer_.own_line(row) == pairer_.input.line_of(match->span.begin);
    };
    const auto is_filechecks = [&](RowId row) {
      const StepId id = pairer_.rows[row].steps.back();
      const solver::Step& step = model_.steps[id];
      return step.index < greedy_[step.directive].size() && solvers_[id] == greedy_[step.directive][step.index];
    };
    return pairer_.fixed && !std::ranges::all_of(section.rows(), is_on_own_line) &&
           !std::ranges::all_of(section.rows(), is_filechecks);
  }

  /// Most sections have no failure. Returns false for one that has, or that reads a value that the alignment has
  /// changed.
  bool adopt_solvers_matches(const Section& section) {
    const std::size_t settled = values_.settled_count();
    const Span text = section.lines.front().hull(section.lines.back());
    for (const RowId row : section.rows()) {
      AlignedRow& aligned = alignment_.rows[row] = {};
      for (const StepId step : pairer_.rows[row].steps) {
        const std::optional<Match>& match = solvers_[step];
        if (!match || !text.contains(match->span) || !reads_solvers_values(step)) {
          values_.rewind(settled);
          return false;
        }
        aligned.spans.push_back(match->span);
        settle_captures(step, *match);
      }
      aligned.placement = {aligned.span()};
    }
    return true;
  }

  [[nodiscard]] bool reads_solvers_values(StepId step) const {
    for (const solver::Use& use : model_.steps[step].uses) {
      for (const solver::Origin& origin : use.origins) {
        if (origin.kind != solver::Origin::Kind::Capture) continue;
        const std::optional<std::string> solvers = pairer_.workspace.value_of(origin, &solvers_);
        if (!solvers || values_.find(values_.definition(origin)) != *solvers) return false;
      }
    }
    return true;
  }

  void settle_captures(StepId step, const Match& match) {
    std::size_t capture = 0;
    for (const semantics::Piece& piece : model_.directive_of(step).pattern.pieces) {
      if (!piece.defines) continue;
      const std::string_view text = slice(pairer_.input.text(), match.captures[capture]);
      values_.settle(std::array{values_.capture(values_.definition(step, capture++), piece, text)});
    }
  }

  void align(const Section& section) {
    const Bounds bounds{pairer_, alignment_.outline, section, solvers_};
    alignment_.is_exhaustive = alignment_.is_exhaustive && bounds.is_exhaustive;
    const std::size_t settled = values_.settled_count();
    const auto resolve_all = [&] {
      values_.rewind(settled);
      for (const RowId row : section.rows()) resolve(section, row);
    };
    const auto adopt = [&](const PlacedRows& placed) {
      for (const RowId row : section.rows()) alignment_.rows[row].placement = placed.placements[row - section.first];
      resolve_all();
    };
    PlacedRows best = place_rows(pairer_, section, bounds);
    adopt(best);
    Suspects suspects = suspect_definitions(section);
    Cost least = best.cost + suspects.cost;
    // Once a suspect may not take its line, another row may take it, and be as suspect.
    constexpr std::size_t most_retries = 3;
    std::set<RowId> unchangeable;
    for (std::size_t retry = 0; retry < most_retries && !suspects.rows.empty(); ++retry) {
      unchangeable.merge(suspects.rows);
      values_.rewind(settled);
      PlacedRows other = place_rows(pairer_, section, bounds, unchangeable);
      if (other.cost >= least) break;
      adopt(other);
      suspects = suspect_definitions(section);
      if (other.cost + suspects.cost >= least) continue;
      least = other.cost + suspects.cost;
      best = std::move(other);
    }
    if (!unchangeable.empty()) adopt(best);
    // Finding a definition that has moved gives its uses their value, which may show that they have moved too.
    constexpr std::size_t most_rounds = 6;
    for (std::size_t round = 0; round < most_rounds && find_moves(pairer_, alignment_, section); ++round) resolve_all();
  }

  /// The changed rows that define a variable which only failing rows use. Such a row may have been paired with the
  /// wrong line, and its uses may come so much later that the search had dropped the other alignments by then.
  [[nodiscard]] Suspects suspect_definitions(const Section& section) const {
    const std::map<DefinitionId, Support> support = support_in(pairer_, alignment_, section);
    Suspects suspects;
    for (const RowId row : section.rows()) {
      if (!alignment_.rows[row].change || pairer_.rows[row].is_chained() || pairer_.own_line(row)) continue;
      const std::set<Support> levels = support_for(pairer_, support, row);
      const bool is_contradicted = levels.contains(Support::None);
      if (is_contradicted) suspects.cost += cost::contradicted;
      if (is_contradicted || (!levels.empty() && !levels.contains(Support::Match))) suspects.rows.insert(row);
    }
    return suspects;
  }

  /// Works out the rest of a row's place from its placement, and settles the values that it gives.
  void resolve(const Section& section, RowId id) {
    pairer_.workspace.check_clock();
    AlignedRow& aligned = alignment_.rows[id];
    aligned = {.placement = aligned.placement};
    const Row& row = pairer_.rows[id];
    const auto match = aligned.placement ? pairer_.match(id, aligned.placement->range, {}) : std::nullopt;
    if (match) std::ranges::transform(match->matches, std::back_inserter(aligned.spans), &Match::span);
    if (match && !match->has_unknown_use) {
      values_.settle(match->bindings);
      return;
    }
    aligned.pattern = values_.pattern_of(row, {});
    if (!aligned.placement) return;

    Span& range = aligned.placement->range;
    if (match) range.end = std::max(range.end, match->span().end);
    if (id + 1 != section.end && row.kind != Kind::Dag) {
      const std::optional<Placement>& next = alignment_.rows[id + 1].placement;
      if (next && range.begin < next->range.begin && next->range.begin < range.end) range.end = next->range.begin;
    }
    const std::string_view text = slice(pairer_.input.text(), range);
    WordAlignment alignment = align_words(aligned.pattern, text, pairer_.workspace.settings.deadline);
    // The line is then no match only because a capture has taken a new blank.
    if (!match && alignment.differences.empty()) {
      aligned.pattern.has_trimmed_values = true;
      alignment = align_words(aligned.pattern, text, pairer_.workspace.settings.deadline);
    }
    const TentativeValues tentative = read_values(row, aligned, alignment, text);
    if (reads_own_values(aligned.pattern)) {
      aligned.pattern = values_.pattern_of(row, tentative, true);
      alignment = align_words(aligned.pattern, text, pairer_.workspace.settings.deadline);
    }
    values_.settle(tentative.own);
    aligned.spans = spans_of_parts(row, aligned.pattern, alignment, range.begin);
    if (!alignment.differences.empty()) aligned.change = std::move(alignment);
  }

  TentativeValues read_values(const Row& row, AlignedRow& aligned, const WordAlignment& alignment,
                              std::string_view text) {
    TentativeValues tentative;
    for (std::size_t index = 0; index < aligned.pattern.atoms.size(); ++index) {
      const Atom& atom = aligned.pattern.atoms[index];
      std::optional<Span> kept = alignment.kept[index];
      if (!kept || !atom.is_variable()) continue;
      // The text before a pattern is free, so the X of `[[X]]:` has been aligned with none of it.
      if (index == 0 && kept->empty() && kept->begin != Offset{} &&
          outputs::is_word_byte(text[kept->begin.value() - 1]))
        kept->begin = outputs::word_at(text, kept->begin - 1).begin;
      const StepId step = row.steps[atom.part];
      const auto inferred = atom.piece->is_use() && !atom.is_fixed()
                                ? values_.infer(use_at(model_.steps[step], *atom.piece), slice(text, *kept), tentative)
                                : std::nullopt;
      if (inferred) tentative.own.push_back(aligned.inferred.emplace_back(*inferred));
      if (!atom.piece->defines) continue;
      const DefinitionId definition =
          values_.definition(step, capture_index(model_.directive_of(step).pattern, *atom.piece));
      tentative.own.push_back(values_.capture(definition, *atom.piece, slice(text, *kept)));
    }
    return tentative;
  }

  /// Whether some variable of the pattern was aligned as a wildcard, though it must agree with another of its atoms.
  static bool reads_own_values(const WordPattern& pattern) {
    return std::ranges::any_of(pattern.atoms, [](const Atom& atom) {
      return atom.is_variable() && !atom.is_fixed() && (!atom.piece->defines || atom.piece->is_use());
    });
  }

  static std::vector<Span> spans_of_parts(const Row& row, const WordPattern& pattern, const WordAlignment& alignment,
                                          Offset base) {
    std::vector<Span> spans(row.steps.size(),
                            Span{base + alignment.region.begin.value(), base + alignment.region.end.value()});
    for (std::size_t index = 0; index < pattern.atoms.size(); ++index) {
      const Atom& atom = pattern.atoms[index];
      const std::optional<Span>& gap = alignment.kept[index];
      if (atom.kind != Atom::Kind::Gap || !gap) continue;
      spans[atom.part - 1].end = base + gap->begin.value();
      spans[atom.part].begin = base + gap->end.value();
    }
    return spans;
  }

  Pairer& pairer_;
  const solver::Model& model_;
  Values& values_;
  solver::Placements solvers_;
  semantics::Assignment greedy_;  ///< Empty unless there is an old output.
  Alignment alignment_;
};

}  // namespace

std::vector<ExtraLine> extra_lines(const Pairer& pairer, const Alignment& alignment, const Section& section) {
  std::set<std::size_t> moved;
  for (const RowId row : section.rows()) {
    const AlignedRow& aligned = alignment.rows[row];
    if (aligned.placement && aligned.placement->is_moved)
      moved.insert(line_index(section, aligned.placement->range.begin));
  }
  std::vector<ExtraLine> extras;
  Offset end;
  bool is_chained = false;
  for (const RowId id : section.rows()) {
    const Row& row = pairer.rows[id];
    const AlignedRow& aligned = alignment.rows[id];
    const bool follows_sibling = id != section.first && pairer.rows[id - 1].stage == row.stage;
    is_chained =
        is_chained && (row.is_chained() || row.kind == Kind::Same || (follows_sibling && !aligned.is_in_order()));
    if (!aligned.is_in_order()) continue;
    const std::size_t line = is_chained ? line_index(section, aligned.span().begin) : 0;
    for (std::size_t extra = is_chained ? line_index(section, end) + 1 : 0; extra < line; ++extra) {
      if (!moved.contains(extra)) extras.push_back({section.lines[extra], id});
    }
    end = std::max(end, aligned.span().end);
    is_chained = true;
  }
  return extras;
}

Alignment align_rows(Pairer& pairer, const solver::Solution& solution) {
  return RowAligner{pairer, solution}.align_all();
}

}  // namespace oracle::diff
