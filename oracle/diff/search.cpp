// A beam search. It takes the rows in turn, and keeps the few alignments so far that are best by their own cost plus
// the bound for the remaining rows. Each alignment carries the values that it has captured.
#include "oracle/diff/search.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

namespace oracle::diff {
namespace {

constexpr std::size_t beam_width = 16;
/// An alignment is dropped when it is this much worse than the best.
constexpr Cost beam_slack = 130;
constexpr std::size_t most_pairings_per_row = 2'000;

/// One row's place in an alignment. Alignments that share their past share these.
struct Choice {
  std::optional<Placement> placement;
  const Choice* before = nullptr;
};

struct PartialAlignment {
  Cost cost = 0;
  Cost estimate = 0;
  /// The sum of the paired lines. Of equally likely alignments the earliest wins, since FileCheck takes the first
  /// match.
  std::size_t lateness = 0;
  std::size_t cursor = 0;  ///< The line of the last match. In a DAG group, that of the last match before the group.
  Offset end;              ///< Where that match ends.
  Mode mode = Mode::Paired;
  std::vector<Span> group;                               ///< The matches so far of the DAG group in hand.
  std::shared_ptr<const std::vector<Binding>> bindings;  ///< Those that a later row reads, sorted by definition.
  std::size_t bindings_hash = 0;
  std::size_t group_hash = 0;  ///< It does not depend on the order in which the matches were taken.
  Choice choice;

  [[nodiscard]] auto merit() const { return std::tie(estimate, lateness); }
  [[nodiscard]] auto future() const { return std::tie(cursor, end, mode, bindings_hash, group_hash); }
};

/// A line that an alignment could pair the next row with, or that it could find the row missing.
struct Option {
  Cost estimate = 0;
  std::size_t lateness = 0;
  std::size_t alignment = 0;
  std::optional<std::size_t> line;

  auto operator<=>(const Option&) const = default;
};

class BeamSearch {
 public:
  BeamSearch(Pairer& pairer, const Section& section, const Bounds& bounds, const std::set<RowId>& unchangeable)
      : pairer_(pairer), section_(section), bounds_(bounds), unchangeable_(unchangeable) {}

  PlacedRows run() && {
    PartialAlignment start{.bindings = std::make_shared<const std::vector<Binding>>()};
    row_ = section_.first;
    if (section_.has_heading) {
      const Pairing heading = pairer_.pair(row_, section_.lines.front(), {});
      start.end = heading.span.end;
      start.cursor = start.end > section_.lines.front().end ? line_index(section_, start.end) : 0;
      start.choice.placement = {section_.lines.front()};
      bind(start, heading.bindings);
      ++row_;
    }
    for (alignments_ = {start}; row_ != section_.end; ++row_) extend_all();
    std::vector<std::optional<Placement>> placements;
    for (const Choice* choice = &alignments_.front().choice; placements.size() < section_.end - section_.first;
         choice = choice->before)
      placements.push_back(choice->placement);
    std::ranges::reverse(placements);
    return {std::move(placements), alignments_.front().cost};
  }

 private:
  [[nodiscard]] const Row& row() const { return pairer_.rows[row_]; }

  /// Tries the options from the most promising on, until the rest cannot get into the beam.
  void extend_all() {
    pairer_.workspace.check_clock();
    if (group_end_ <= row_) {
      for (group_end_ = row_ + 1; group_end_ != section_.end && pairer_.rows[group_end_].stage == row().stage;)
        ++group_end_;
    }
    std::vector<const Choice*> pasts;
    pasts.reserve(alignments_.size());
    for (const PartialAlignment& alignment : alignments_) pasts.push_back(&choices_.emplace_back(alignment.choice));
    std::vector<Option> options = list_options();
    std::ranges::make_heap(options, std::greater{});
    std::vector<PartialAlignment> next;
    for (std::size_t tried = 0; !options.empty(); options.pop_back()) {
      std::ranges::pop_heap(options, std::greater{});
      const Option& option = options.back();
      if (!next.empty() && option.estimate > next.front().estimate + beam_slack) break;
      if (next.size() == beam_width && std::tie(option.estimate, option.lateness) >= next.back().merit()) break;
      if (option.line && ++tried > most_pairings_per_row) continue;
      std::optional<PartialAlignment> alignment =
          option.line ? paired(alignments_[option.alignment], *option.line) : missing(alignments_[option.alignment]);
      if (!alignment) continue;
      alignment->choice.before = pasts[option.alignment];
      admit(next, std::move(*alignment));
    }
    std::erase_if(next, [best = next.front().estimate](const PartialAlignment& alignment) {
      return alignment.estimate > best + beam_slack;
    });
    alignments_ = std::move(next);
  }

  [[nodiscard]] std::vector<Option> list_options() const {
    std::vector<Option> options;
    const Bounds::Band band = bounds_.band_of(row_);
    for (std::size_t index = 0; index < alignments_.size(); ++index) {
      const PartialAlignment& alignment = alignments_[index];
      const auto [mode, opening] = after_missing(row(), alignment.mode);
      const Cost without =
          alignment.cost + opening + bounds_.missing_cost(row_) + rest(alignment, alignment.cursor, mode);
      options.push_back({without, alignment.lateness + section_.lines.size(), index, std::nullopt});
      const bool may_share =
          alignment.mode == Mode::Paired && !row().is_chained() && (section_.has_heading || alignment.cursor > 0);
      const std::size_t last = row().kind == Kind::Same ? std::min(alignment.cursor, band.last) : band.last;
      for (std::size_t line = std::max(band.first, alignment.cursor + (may_share ? 0 : 1)); line <= last; ++line) {
        if (bounds_.pairing(row_, line) >= cost::impossible) continue;
        const Cost estimate =
            alignment.cost + gap(alignment, line) + bounds_.pairing(row_, line) + rest(alignment, line, Mode::Paired);
        if (estimate <= without + beam_slack) options.push_back({estimate, alignment.lateness + line, index, line});
      }
    }
    return options;
  }

  [[nodiscard]] Cost gap(const PartialAlignment& alignment, std::size_t line) const {
    const Cost cost = bounds_.gap(row(), alignment.mode, alignment.cursor, line);
    return row().kind == Kind::Dag && cost < cost::next_function ? 0 : cost;
  }

  /// The bound for the rows after this one, if it ends on `line`.
  [[nodiscard]] Cost rest(const PartialAlignment& alignment, std::size_t line, Mode mode) const {
    if (row().kind != Kind::Dag) return bounds_.rest(row_ + 1, line, mode);
    if (!alignment.group.empty()) line = std::max(line, line_index(section_, alignment.group.back().end));
    const Cost with_members = bounds_.rest(row_ + 1, alignment.cursor, Mode::Loose);
    const Cost members = with_members - std::min(with_members, bounds_.rest(group_end_, alignment.cursor, Mode::Loose));
    return members + bounds_.rest(group_end_, line, row_ + 1 == group_end_ ? mode : Mode::Loose);
  }

  [[nodiscard]] PartialAlignment missing(PartialAlignment alignment) const {
    const auto [mode, opening] = after_missing(row(), alignment.mode);
    alignment.cost += opening + bounds_.missing_cost(row_);
    alignment.estimate = alignment.cost + rest(alignment, alignment.cursor, mode);
    alignment.lateness += section_.lines.size();
    alignment.choice.placement.reset();
    if (row().kind != Kind::Dag || (row_ + 1 == group_end_ && alignment.group.empty())) alignment.mode = mode;
    close_group(alignment);
    return alignment;
  }

  [[nodiscard]] std::optional<PartialAlignment> paired(const PartialAlignment& before, std::size_t line) const {
    Span range = section_.lines[line];
    if (line == before.cursor) range.begin = std::max(range.begin, before.end);
    if (range.end < range.begin) return std::nullopt;
    Pairing pairing = pairer_.pair(row_, range, *before.bindings);
    while (const auto taken = overlap(before, pairing.span)) {
      range.begin = taken->end;
      if (range.end <= range.begin) return std::nullopt;
      pairing = pairer_.pair(row_, range, *before.bindings);
    }
    // Only a SAME can be the changed part of a line that it shares.
    const bool is_whole_line = range == pairer_.input.span_of(pairer_.input.line_of(range.begin));
    if (pairing.cost >= cost::impossible || (!pairing.matches && !is_whole_line && row().kind != Kind::Same))
      return std::nullopt;
    if (!pairing.matches && unchangeable_.contains(row_)) return std::nullopt;

    PartialAlignment alignment = before;
    const std::size_t end_line = pairing.span.end > range.end ? line_index(section_, pairing.span.end) : line;
    alignment.cost += gap(before, line) + pairing.cost + bounds_.surcharge(row_, line);
    alignment.estimate = alignment.cost + rest(before, end_line, Mode::Paired);
    alignment.lateness += line;
    alignment.choice.placement = {range};
    bind(alignment, pairing.bindings);
    if (row().kind == Kind::Dag) {
      alignment.group.insert(std::ranges::upper_bound(alignment.group, pairing.span.end, {}, &Span::end), pairing.span);
      alignment.group_hash += boost::hash_value(std::pair{pairing.span.begin.value(), pairing.span.end.value()});
      close_group(alignment);
    } else {
      alignment.cursor = end_line;
      alignment.end = pairing.span.end;
      alignment.mode = Mode::Paired;
    }
    return alignment;
  }

  [[nodiscard]] std::optional<Span> overlap(const PartialAlignment& alignment, Span span) const {
    if (pairer_.model.file.options.allow_dag_overlap) return std::nullopt;
    const auto next = std::ranges::upper_bound(alignment.group, span.begin, {}, &Span::end);
    return next != alignment.group.end() && next->overlaps(span) ? std::optional{*next} : std::nullopt;
  }

  void close_group(PartialAlignment& alignment) const {
    if (row_ + 1 != group_end_ || alignment.group.empty()) return;
    alignment.end = alignment.group.back().end;
    alignment.cursor = line_index(section_, alignment.end);
    alignment.mode = Mode::Paired;
    alignment.group.clear();
    alignment.group_hash = 0;
  }

  void bind(PartialAlignment& alignment, const std::vector<Binding>& more) const {
    const auto is_live = [&](const Binding& each) {
      return pairer_.values.is_read_after(each.definition, row().steps.back());
    };
    const bool has_use =
        std::ranges::any_of(row().steps, [&](StepId step) { return !pairer_.model.steps[step].uses.empty(); });
    if (more.empty() && !has_use) return;
    std::vector<Binding> live;
    std::ranges::copy_if(*alignment.bindings, std::back_inserter(live), is_live);
    for (const Binding& binding : more) {
      if (is_live(binding))
        live.insert(std::ranges::lower_bound(live, binding.definition, {}, &Binding::definition), binding);
    }
    alignment.bindings_hash = 0;
    for (const Binding& binding : live) {
      boost::hash_combine(alignment.bindings_hash, binding.definition.value());
      boost::hash_combine(alignment.bindings_hash, std::hash<std::string_view>{}(binding.value));
    }
    alignment.bindings = std::make_shared<const std::vector<Binding>>(std::move(live));
  }

  /// Keeps `beam` sorted, and holding only the best of alignments that have the same future.
  static void admit(std::vector<PartialAlignment>& beam, PartialAlignment alignment) {
    if (const auto twin = std::ranges::find(beam, alignment.future(), &PartialAlignment::future); twin != beam.end()) {
      if (twin->merit() <= alignment.merit()) return;
      beam.erase(twin);
    }
    const auto place = std::ranges::upper_bound(beam, alignment.merit(), {}, &PartialAlignment::merit);
    beam.insert(place, std::move(alignment));
    if (beam.size() > beam_width) beam.pop_back();
  }

  Pairer& pairer_;
  const Section& section_;
  const Bounds& bounds_;
  const std::set<RowId>& unchangeable_;
  RowId row_;
  RowId group_end_;  ///< One past the last row of the stage in hand.
  std::vector<PartialAlignment> alignments_;
  std::deque<Choice> choices_;
};

}  // namespace

PlacedRows place_rows(Pairer& pairer, const Section& section, const Bounds& bounds,
                      const std::set<RowId>& unchangeable) {
  return BeamSearch{pairer, section, bounds, unchangeable}.run();
}

}  // namespace oracle::diff
