#include "solver/exact/candidates.hpp"

#include <algorithm>
#include <deque>

#include "solver/exact/dominance.hpp"
#include "solver/exact/wanted_capture.hpp"

namespace solver::exact {
namespace {

using semantics::Contexts;
using semantics::Occurrence;
using semantics::Operand;
using semantics::Pattern;
using Role = Step::Role;

/// How to search for one slot: what each use matches, and where each column's text comes from.
struct Plan {
  std::deque<semantics::Choices> choices;
  std::vector<Operand> operands;
  std::vector<std::size_t> tracked;
  /// For each column: its value if only one is possible, or else the index of its piece in `tracked`.
  std::vector<std::variant<ValueId, std::size_t>> sources;
  bool hopeless = false;

  std::size_t track(std::size_t piece) {
    const auto at = static_cast<std::size_t>(std::ranges::find(tracked, piece) - tracked.begin());
    if (at == tracked.size()) tracked.push_back(piece);
    return at;
  }
};

class Lister {
 public:
  Lister(Workspace& workspace, Problem& problem, const Request& request)
      : workspace_(workspace),
        model_(workspace.model),
        problem_(problem),
        request_(request),
        needs_(needs_of(workspace, problem)),
        bounded_(request.detail != Detail::Unbounded) {}

  void list() {
    for (const GroupId id : problem_.groups.ids()) {
      Group& group = problem_.groups[id];
      previous_ends_ = id == GroupId{} ? std::vector{Offset{}} : problem_.ends_of(group.previous);
      if (previous_ends_.empty()) previous_ends_.emplace_back();
      for (const NotConstraint& constraint : group.nots) list_forbidden(group, constraint);
      order_forbidden(group.forbidden);
      for (const SlotId slot : group.slots()) {
        fill(slot);
        problem_.refuted = problem_.refuted || problem_.slots[slot].candidates.empty();
        if (problem_.refuted && bounded_) return;
      }
    }
  }

 private:
  void fill(SlotId id) {
    Slot& slot = problem_.slots[id];
    const Step& step = model_.steps[slot.step];
    const Match* current = slot.had_match ? &*(*request_.placements)[slot.step] : nullptr;
    if (slot.fixed) {
      const Offset edge = step.role == Role::InputStart ? Offset{} : workspace_.input_end();
      slot.candidates.push_back({.span = current != nullptr ? current->span : Span{edge, edge}, .rank = Rank::Current});
      return;
    }
    const Pattern& pattern = model_.directive_of(slot.step).pattern;
    slot.captures_each = static_cast<std::size_t>(std::ranges::count_if(pattern.pieces, &semantics::Piece::defines));
    Plan plan = plan_for(id, pattern);
    if (plan.hopeless) return;
    const std::optional<WantedCapture> wanted =
        bounded_ ? wanted_capture(workspace_, problem_, id, request_) : std::nullopt;
    if (wanted) {
      plan.operands.insert(plan.operands.begin() + static_cast<std::ptrdiff_t>(wanted->operand), &wanted->texts);
      if (wanted->texts.empty()) return;
    }

    const RelevantEdges& needs = needs_[slot.group];
    const bool preferring = request_.detail == Detail::Preferring;
    semantics::Sweep sweep{.every_start = needs.start || preferring || workspace_.has_lone_cr || restricted(),
                           .tracked = plan.tracked};
    // If only the order rule ties this step to its neighbours, take a match that starts after every possible end of the
    // previous group. No match that starts past its end can be better, so the sweep stops there.
    const bool earliest_will_do = bounded_ && needs.order_only && plan.tracked.empty();
    const Offset latest_previous = previous_ends_.back() + problem_.groups[slot.group].least_gap;
    for (const OffsetRange starts : start_ranges(slot, current)) {
      sweep.window = {starts.first - (pattern.empty_line && starts.first != Offset{} ? 1 : 0),
                      window_end(slot, current)};
      sweep.last_start = starts.last;
      workspace_.matcher.each(
          wanted ? wanted->pattern_like(pattern) : pattern, plan.operands, sweep, [&](const Occurrence& found) {
            spend(1);
            if (!starts.contains(found.match.span.begin) || !is_possible(slot, found)) return;
            record(slot, plan, found);
            if (earliest_will_do && found.contexts == Contexts::all() && found.match.span.begin >= latest_previous) {
              sweep.last_start = std::min(sweep.last_start, found.match.span.end);
            }
          });
    }
    rank_and_thin(slot, needs, workspace_.input, preferring, current);
  }

  Plan plan_for(SlotId id, const Pattern& pattern) {
    Slot& slot = problem_.slots[id];
    Plan plan;
    for (const Column& column : slot.columns) plan.sources.emplace_back(plan.track(column.piece));
    if (model_.steps[slot.step].role == Role::Rematch && pattern.has_anchor()) {
      // The label rule needs all the contexts in which one split of the captures matches, so each split is listed.
      for (std::size_t piece = 0; piece < pattern.pieces.size(); ++piece) {
        if (pattern.pieces[piece].defines) plan.track(piece);
      }
    }
    const std::vector<Use>& uses = model_.steps[slot.step].uses;
    for (std::size_t at = 0; at < uses.size(); ++at) {
      const std::optional<Inputs>& inputs = request_.inputs[id][at];
      if (!inputs) {
        plan.operands.push_back(workspace_.wildcard_of(uses[at]));
        continue;
      }
      const auto piece = static_cast<std::size_t>(uses[at].piece - pattern.pieces.data());
      ValueConstraint flow = tabulate(uses[at], *inputs);
      flow.to = {id, slot.columns.size()};
      slot.columns.push_back({piece, false});

      semantics::Choices& texts = plan.choices.emplace_back();
      for (const auto& row : flow.rows) texts.push_back(problem_.values[row.back()]);
      std::ranges::sort(texts);
      texts.erase(std::ranges::unique(texts).begin(), texts.end());
      plan.hopeless = plan.hopeless || texts.empty();
      if (texts.size() == 1) {
        plan.operands.emplace_back(texts.front());
        plan.sources.emplace_back(flow.rows.front().back());
      } else {
        plan.operands.emplace_back(&texts);
        plan.sources.emplace_back(plan.track(piece));
      }
      if (!flow.from.empty()) problem_.flows.push_back(std::move(flow));
    }
    return plan;
  }

  /// Builds the flow of a use: a row for each combination of input values for which the use can be evaluated.
  ValueConstraint tabulate(const Use& use, const Inputs& inputs) {
    ValueConstraint flow{.rows = {{}}};
    for (const auto& input : inputs) {
      const Cell* cell = std::get_if<Cell>(&input);
      if (cell == nullptr) continue;
      flow.from.push_back(*cell);
      const std::vector<ValueId> values = problem_.values_in(*cell);
      spend(flow.rows.size() * values.size());
      for (const auto& shorter : std::exchange(flow.rows, {})) {
        for (const ValueId value : values) flow.rows.emplace_back(shorter).push_back(value);
      }
    }
    std::vector<semantics::Fault> faults;
    for (auto& row : flow.rows) {
      const auto text = workspace_.text_of(use, values_of(problem_, inputs, row), faults);
      if (text && use.piece->accepts(*text)) row.push_back(text_id(*text));
      faults.clear();
    }
    std::erase_if(flow.rows, [&](const auto& row) { return row.size() == flow.from.size(); });
    return flow;
  }

  /// The offsets at which the slot's match may start, as disjoint ranges in rising order.
  std::vector<OffsetRange> start_ranges(const Slot& slot, const Match* current) {
    const Group& group = problem_.groups[slot.group];
    if (!bounded_) return {{Offset{}, workspace_.input_end()}};
    if (request_.detail == Detail::Confined && current != nullptr) return {{current->span.begin, current->span.end}};
    if (group.size() > 1) return {{previous_ends_.front(), workspace_.input_end()}};
    std::vector<OffsetRange> each;
    each.reserve(previous_ends_.size());
    for (const Offset end : previous_ends_) each.push_back(allowed_starts_of(workspace_, group, end));
    return merged(std::move(each));
  }

  [[nodiscard]] Offset window_end(const Slot& slot, const Match* current = nullptr) const {
    if (request_.detail == Detail::Confined && current != nullptr) return current->span.end;
    if (!slot.scan || !bounded_) return workspace_.input_end();
    const auto end_of = [](const Candidate& candidate) { return candidate.span.end; };
    return std::ranges::max(problem_.slots[*slot.scan].candidates | std::views::transform(end_of));
  }

  /// Rejects a match whose anchors need the search range to start or end where it cannot, and any match that
  /// Restrictions::admits refuses.
  [[nodiscard]] bool is_possible(const Slot& slot, const Occurrence& found) const {
    if (found.contexts == Contexts::all() && !restricted()) return true;
    const bool abuts = std::ranges::binary_search(previous_ends_, found.match.span.begin);
    Contexts possible = model_.may_end_block(slot.step) ? Contexts::all() : Contexts::ending(false);
    if (!abuts && !slot.start_is_open && problem_.groups[slot.group].size() == 1) {
      possible = possible & Contexts::starting(false);
    }
    const Step& step = model_.steps[slot.step];
    // A label's rematch is kept even in contexts that cannot arise, because the label rule asks whether it matches in
    // all four.
    return (found.contexts.meets(possible) || step.role == Role::Rematch) &&
           (!restricted() || workspace_.settings.restrictions.admits(step.directive, step.index, found.match, abuts));
  }

  void record(Slot& slot, const Plan& plan, const Occurrence& found) {
    const auto pieces = model_.directive_of(slot.step).pattern.pieces;
    slot.candidates.push_back(
        {found.match.span, found.contexts, Rank::Other, static_cast<std::uint32_t>(slot.candidates.size())});
    slot.captures.insert(slot.captures.end(), found.match.captures.begin(), found.match.captures.end());
    for (std::size_t at = 0; at < slot.columns.size(); ++at) {
      if (const auto* constant = std::get_if<ValueId>(&plan.sources[at])) {
        slot.cells.push_back(*constant);
        continue;
      }
      const std::string_view text = slice(workspace_.input, found.tracked[std::get<std::size_t>(plan.sources[at])]);
      const Column column = slot.columns[at];
      spend(text.size() / bytes_per_match);
      slot.cells.push_back(column.defines ? problem_.values.id_of(pieces[column.piece].value_of(text)) : text_id(text));
    }
  }

  /// Lists a NOT's matches ahead of time if each of its uses has only one possible text. Otherwise they are found
  /// later, by `violated_nots`.
  void list_forbidden(Group& group, const NotConstraint& constraint) {
    std::vector<std::string> texts;
    for (std::size_t at = 0; at < constraint.inputs.size(); ++at) {
      std::vector<ValueId> row;
      for (const auto& input : constraint.inputs[at]) {
        const Cell* cell = std::get_if<Cell>(&input);
        if (cell == nullptr) continue;
        const std::vector<ValueId> values = problem_.values_in(*cell);
        if (values.size() != 1) return;
        row.push_back(values.front());
      }
      std::vector<semantics::Fault> faults;
      auto text =
          workspace_.text_of(constraint.not_check->uses[at], values_of(problem_, constraint.inputs[at], row), faults);
      if (!text) return;
      texts.push_back(std::move(*text));
    }

    const DirectiveId id = constraint.not_check->directive;
    const std::vector<Operand> operands{texts.begin(), texts.end()};
    const Span window{previous_ends_.front(), window_end(problem_.slots[group.first])};
    semantics::Sweep sweep{.window = window, .last_start = window.end, .every_start = false};
    workspace_.matcher.each(model_.file.directives[id].pattern, operands, sweep, [&](const Occurrence& found) {
      spend(1);
      Span span = found.match.span;
      if (found.contexts != Contexts::all()) {
        // The match depends on an anchor, so it is certain only in a gap that extends past it on both sides. Other gaps
        // are left to `violated_nots`.
        if (!found.contexts.meets(Contexts::only(false, false)) || span.begin == Offset{}) return;
        span = {span.begin - 1, span.end + 1};
      }
      group.forbidden.push_back({id, span, span.end});
      if (span.begin >= previous_ends_.back()) sweep.last_start = std::min(sweep.last_start, span.end);
    });
  }

  static void order_forbidden(std::vector<NotMatch>& forbidden) {
    std::ranges::sort(forbidden, {}, &NotMatch::span);
    for (std::size_t at = forbidden.size(); at > 1; --at) {
      forbidden[at - 2].nearest_end = std::min(forbidden[at - 2].nearest_end, forbidden[at - 1].nearest_end);
    }
  }

  ValueId text_id(std::string_view text) {
    if (!model_.file.options.ignore_case) return problem_.values.id_of(text);
    return problem_.values.id_of(semantics::lower_case(text));
  }

  [[nodiscard]] bool restricted() const { return static_cast<bool>(workspace_.settings.restrictions.admits); }

  void spend(std::size_t matches) {
    spent_ += matches;
    workspace_.matches_listed += matches;
    if (spent_ > request_.budget) throw LimitReached("the patterns can match in too many ways");
  }

  /// A captured text counts against the budget as one match for each this many bytes.
  static constexpr std::size_t bytes_per_match = 64;

  Workspace& workspace_;
  const Model& model_;
  Problem& problem_;
  const Request& request_;
  Table<GroupId, RelevantEdges> needs_;
  bool bounded_;
  std::vector<Offset> previous_ends_;
  std::size_t spent_ = 0;
};

}  // namespace

void list_candidates(Workspace& workspace, Problem& problem, const Request& request) {
  Lister{workspace, problem, request}.list();
}

}  // namespace solver::exact
