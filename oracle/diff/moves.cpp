#include "oracle/diff/moves.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "oracle/diff/bounds.hpp"

namespace oracle::diff {
namespace {

constexpr std::size_t most_comparisons = 300'000;

struct Proposal {
  bool differs = false;
  Cost cost = 0;
  std::size_t distance = 0;
  RowId row;
  std::size_t line = 0;
  Permille resemblance = 0;

  auto operator<=>(const Proposal&) const = default;
};

class MoveFinder {
 public:
  MoveFinder(Pairer& pairer, Alignment& alignment, const Section& section)
      : pairer_(pairer), alignment_(alignment), section_(section), is_taken_(section.lines.size()) {
    for (const RowId row : section.rows()) {
      const AlignedRow& aligned = alignment.rows[row];
      if (!aligned.placement) continue;
      for (std::size_t line = line_index(section, aligned.span().begin);
           line <= line_index(section, aligned.span().end); ++line)
        is_taken_[line] = is_taken_[line] || !aligned.change || !changed_lines_.emplace(line, row).second;
    }
    is_taken_.front() = true;
    for (const ExtraLine& extra : extra_lines(pairer, alignment, section))
      extras_.insert(line_index(section, extra.line.begin));
  }

  bool run() && {
    if (take_own_lines()) return true;
    for (std::size_t line = 0; line < is_taken_.size(); ++line)
      is_taken_[line] = is_taken_[line] || pairer_.was_there(section_.lines[line].begin);
    if (pair_ends_of_runs()) return true;
    std::size_t cursor = 0;
    for (const RowId row : section_.rows()) {
      const AlignedRow& aligned = alignment_.rows[row];
      if (aligned.is_in_order()) cursor = line_index(section_, aligned.span().begin);
      const bool is_heading = row == section_.first && section_.has_heading;
      if ((aligned.placement && (!aligned.change || pairer_.own_line(row))) || is_heading ||
          alignment_.outline.gone_function_of(row) != nullptr || pairer_.rows[row].kind == Kind::Empty ||
          pairer_.rows[row].kind == Kind::Same)
        continue;
      pairer_.workspace.check_clock();
      propose_extra_lines(row, cursor);
      propose_unchecked_lines(row, cursor);
    }
    std::ranges::sort(proposals_);
    std::set<RowId> placed;
    for (const Proposal& proposal : proposals_) {
      if (is_taken_[proposal.line] || placed.contains(proposal.row)) continue;
      const bool is_moved = !is_in_order(proposal.row, section_.lines[proposal.line]);
      if (proposal.resemblance < (is_moved ? likeness::out_of_order : likeness::recognisable)) continue;
      const auto holder = changed_lines_.find(proposal.line);
      if (holder != changed_lines_.end() && holder->second != proposal.row && !placed.contains(holder->second))
        alignment_.rows[holder->second].placement.reset();
      alignment_.rows[proposal.row].placement = {section_.lines[proposal.line], is_moved};
      is_taken_[proposal.line] = true;
      placed.insert(proposal.row);
    }
    return !placed.empty() || pair_lone_rows() || pair_heads_of_runs();
  }

 private:
  /// A row that the search has left without a line gets its own, wherever that is.
  bool take_own_lines() {
    bool has_paired = false;
    for (const RowId row : section_.rows()) {
      const std::optional<std::size_t> line = own_line_index(pairer_, section_, row);
      if (!line || alignment_.rows[row].placement || is_taken_[*line] || changed_lines_.contains(*line)) continue;
      alignment_.rows[row].placement = {section_.lines[*line], !is_in_order(row, section_.lines[*line])};
      has_paired = is_taken_[*line] = true;
    }
    return has_paired;
  }

  /// The last NEXT of a run has the line that follows, if that has its opcode. Or else a look-alike from far away, such
  /// as the `br` of a block that is gone, would take that line.
  bool pair_ends_of_runs() {
    bool has_paired = false;
    for (RowId row = section_.first + 1; row + 1 < section_.end; ++row) {
      const AlignedRow& above = alignment_.rows[row - 1];
      const AlignedRow& below = alignment_.rows[row + 1];
      if (alignment_.rows[row].placement || pairer_.rows[row].kind != Kind::Next ||
          pairer_.rows[row + 1].is_chained() || !above.is_in_order() || !below.is_in_order())
        continue;
      const std::size_t line = line_index(section_, above.span().end) + 1;
      if (line >= line_index(section_, below.span().begin) || is_taken_[line] || pairer_.words_of(row).opcode == 0 ||
          pairer_.words_of(row).opcode != pairer_.words_of(section_.lines[line]).opcode)
        continue;
      alignment_.rows[row].placement = {section_.lines[line]};
      has_paired = true;
    }
    return has_paired;
  }

  /// If one NEXT is missing and one line is extra, between two lines that match, a word in common shows that it is the
  /// same line.
  bool pair_lone_rows() {
    bool has_paired = false;
    for (RowId row = section_.first + 1; row + 1 < section_.end; ++row) {
      const AlignedRow& above = alignment_.rows[row - 1];
      const AlignedRow& below = alignment_.rows[row + 1];
      if (alignment_.rows[row].placement || !above.is_in_order() || !below.is_in_order() || above.change ||
          below.change)
        continue;
      const std::size_t line = line_index(section_, above.span().end) + 1;
      if (!extras_.contains(line) || is_taken_[line] || line + 1 != line_index(section_, below.span().begin) ||
          pairer_.pair(row, section_.lines[line], {}).resemblance < likeness::word_in_common)
        continue;
      alignment_.rows[row].placement = {section_.lines[line]};
      has_paired = true;
    }
    return has_paired;
  }

  /// The NEXT after a missing plain check shows where that check's line was. A line there with its opcode is that line.
  bool pair_heads_of_runs() {
    bool has_paired = false;
    for (RowId row = section_.first; row + 1 < section_.end; ++row) {
      const AlignedRow& below = alignment_.rows[row + 1];
      if (alignment_.rows[row].placement || pairer_.rows[row].kind != Kind::Plain ||
          pairer_.rows[row + 1].kind != Kind::Next || !below.is_in_order() || below.change ||
          alignment_.outline.gone_function_of(row) != nullptr)
        continue;
      const std::size_t line = std::max<std::size_t>(line_index(section_, below.span().begin), 1) - 1;
      const Span range = section_.lines[line];
      if (is_taken_[line] || changed_lines_.contains(line) ||
          !has_opcode(pairer_.words_of(row), pairer_.words_of(range)) ||
          pairer_.pair(row, range, {}).resemblance < likeness::faintly_recognisable || !is_in_order(row, range))
        continue;
      alignment_.rows[row].placement = {range};
      has_paired = true;
    }
    return has_paired;
  }

  [[nodiscard]] bool is_in_same_function(std::size_t one, std::size_t other) const {
    return pairer_.functions.holding(section_.lines[one].end) == pairer_.functions.holding(section_.lines[other].end);
  }

  void propose(RowId row, std::size_t line, std::size_t cursor, const Pairing& pairing) {
    proposals_.push_back({!pairing.matches, pairing.cost, std::max(line, cursor) - std::min(line, cursor), row, line,
                          pairing.resemblance});
  }

  void propose_extra_lines(RowId row, std::size_t cursor) {
    for (const std::size_t line : extras_) {
      if (++comparisons_ > most_comparisons) return;
      if (!is_in_same_function(line, cursor)) continue;
      const Span range = section_.lines[line];
      if (alignment_.rows[row].placement && !pairer_.match(row, range, {})) continue;
      if (const Pairing pairing = pairer_.pair(row, range, {});
          pairing.resemblance >= likeness::recognisable && pairing.cost < cost::impossible)
        propose(row, line, cursor, pairing);
    }
  }

  /// Looks for the row's matches on lines that are not extra: those that no row has, and those of changed rows.
  void propose_unchecked_lines(RowId row, std::size_t cursor) {
    const bool is_in_function = cursor > 0 || section_.has_heading;
    const bool has_next = row + 1 != section_.end && alignment_.rows[row + 1].is_in_order();
    const std::size_t next = has_next ? line_index(section_, alignment_.rows[row + 1].span().begin) : cursor;
    for (Span rest = section_.lines.front().hull(section_.lines.back());
         rest.begin < rest.end && ++comparisons_ <= most_comparisons;) {
      const std::optional<Offset> start = pairer_.find_start(row, rest);
      if (!start) break;
      rest.begin = pairer_.input.span_of(pairer_.input.line_of(*start)).end + 1;
      const std::size_t line = line_index(section_, *start);
      if (is_taken_[line] || extras_.contains(line) ||
          (is_in_function && !is_in_same_function(line, cursor) && !is_in_same_function(line, next)))
        continue;
      const std::optional<RowMatch> match = pairer_.match(row, section_.lines[line], {});
      if (match && !match->has_unknown_use && is_its_line(row, line, *match))
        propose(row, line, cursor, {.cost = cost::hunk, .resemblance = likeness::full, .matches = true});
    }
  }

  /// Whether a match is likely to be the row's old line, and not a coincidence.
  [[nodiscard]] bool is_its_line(RowId row, std::size_t line, const RowMatch& match) const {
    const std::optional<Placement>& own = alignment_.rows[row].placement;
    const bool is_distinctive = pairer_.words_of(row).opcode != 0 || pairer_.words_of(row).weight >= 2 * weight::word;
    const bool is_placed_right = is_in_order(row, section_.lines[line]);
    // A row amid others that are missing has gone with them. It has not moved to the changed line of a NEXT.
    const auto holder = changed_lines_.find(line);
    if (!own && !is_placed_right && holder != changed_lines_.end() && pairer_.rows[holder->second].is_chained() &&
        row != section_.first && row + 1 != section_.end && !alignment_.rows[row + 1].placement &&
        !alignment_.rows[row - 1].placement)
      return false;
    if (!is_distinctive && (!is_placed_right || changed_lines_.contains(line))) return false;
    if (!own) return agrees_with_uses(match) || (is_placed_right && is_only_match(row, line));
    if (pairer_.pair(row, own->range, {}).resemblance < likeness::plainly_changed) return true;
    // When registers are reallocated, one changed line often comes to equal the old text of another.
    return pairer_.rows[row].is_chained() && !changed_lines_.contains(line) && is_only_match(row, line);
  }

  [[nodiscard]] bool is_only_match(RowId row, std::size_t line) const {
    const Span all = section_.lines.front().hull(section_.lines.back());
    const Span own = section_.lines[line];
    return !pairer_.find_start(row, {all.begin, std::max(all.begin, own.begin)}) &&
           !pairer_.find_start(row, {own.end, all.end});
  }

  /// Whether the match defines its variables as the lines that use them have them.
  [[nodiscard]] bool agrees_with_uses(const RowMatch& match) const {
    return std::ranges::all_of(match.bindings, [&](const Binding& binding) {
      return pairer_.values.find(binding.definition).value_or(binding.value) == binding.value;
    });
  }

  [[nodiscard]] bool is_in_order(RowId id, Span line) const {
    return std::ranges::all_of(section_.rows(), [&](RowId other) {
      const AlignedRow& aligned = alignment_.rows[other];
      if (!aligned.is_in_order() || pairer_.rows[other].stage == pairer_.rows[id].stage) return true;
      if (aligned.change && line.contains(aligned.placement->range)) return true;
      return other < id ? aligned.placement->range.begin < line.begin : line.end < aligned.placement->range.begin;
    });
  }

  Pairer& pairer_;
  Alignment& alignment_;
  const Section& section_;
  std::vector<bool> is_taken_;
  std::map<std::size_t, RowId> changed_lines_;  ///< A row that matches one of these takes it over.
  std::set<std::size_t> extras_;
  std::vector<Proposal> proposals_;
  std::size_t comparisons_ = 0;
};

}  // namespace

bool find_moves(Pairer& pairer, Alignment& alignment, const Section& section) {
  return MoveFinder{pairer, alignment, section}.run();
}

}  // namespace oracle::diff
