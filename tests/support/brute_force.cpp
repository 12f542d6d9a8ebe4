#include "tests/support/brute_force.hpp"

#include <algorithm>

#include "tests/support/naive_matcher.hpp"

namespace tests {
namespace {

using namespace semantics;
using Found = std::vector<Span>;

struct State {
  NaiveValues values;
  Offset cursor;
  bool direct = true;        ///< Nothing relaxed lies between the cursor and here.
  std::optional<Span> scan;  ///< That ends this block.
  bool open_end = false;     ///< The block's label is relaxed, and could match nothing.
  std::vector<DirectiveId> nots;
  std::vector<Span> group;
  bool group_is_whole = true;
};

class Enumerator {
 public:
  Enumerator(const CheckFile& file, std::string_view input, const std::set<DirectiveId>& relaxed)
      : file_(file), input_(input), relaxed_(relaxed) {}

  [[nodiscard]] bool block(DirectiveId first, State state) const {
    DirectiveId label = first;
    while (label != file_.directives.end_id() && at(label).kind != Kind::Label) ++label;
    const auto body = [&](State next) {
      const auto is_local = [&](const auto& value) { return file_.variables()[value.first].is_local(); };
      if (first != DirectiveId{} && file_.options.enable_var_scope) std::erase_if(next.values, is_local);
      return from(first, 1, std::move(next));
    };
    state.scan.reset();
    state.open_end = false;
    if (label == file_.directives.end_id()) return body(state);
    if (relaxed_.contains(label)) {
      state.open_end = at(label).pattern.may_be_empty();
      return body(bound(state, label, nullptr));
    }
    return std::ranges::any_of(matches(label, state), [&](const Found& scan) {
      State next = bound(state, label, &scan);
      next.scan = scan.front();
      return body(next);
    });
  }

 private:
  [[nodiscard]] bool from(DirectiveId id, std::size_t round, State state) const {
    if (id == file_.directives.end_id()) return true;
    if (at(id).kind == Kind::Not) {
      if (!relaxed_.contains(id)) state.nots.push_back(id);
      return from(id + 1, 1, state);
    }
    if (at(id).kind == Kind::EndOfInput) return nots_hold(state, {state.cursor, whole(input_).end}, state.direct);
    if (relaxed_.contains(id)) return skip(id, bound(state, id, nullptr));
    return std::ranges::any_of(matches(id, state), [&](const Found& match) {
      const State next = bound(state, id, &match);
      if (at(id).kind == Kind::Dag) return dag(id, match.front(), next);
      if (at(id).kind == Kind::Label && !is_fair_second_match(id, match, state)) return false;
      return positive(id, round, {state.cursor, match.front().begin}, state.direct, match.front().end, next);
    });
  }

  [[nodiscard]] bool skip(DirectiveId id, State state) const {
    state.group_is_whole = false;
    if (at(id).kind == Kind::Dag) return close_group(id, state);
    if (!nots_hold(state, {}, false)) return false;
    state = {.values = state.values,
             .cursor = state.cursor,
             .direct = false,
             .scan = state.scan,
             .open_end = state.open_end};
    return at(id).kind == Kind::Label ? block(id + 1, state) : from(id + 1, 1, state);
  }

  /// `gap` is the one before the first round.
  [[nodiscard]] bool positive(DirectiveId id, std::size_t round, Span gap, bool direct, Offset end, State state) const {
    state.cursor = end;
    state.direct = true;
    if (round < at(id).count) {
      return std::ranges::any_of(matches(id, state), [&](const Found& match) {
        return positive(id, round + 1, gap, direct, match.front().end, bound(state, id, &match));
      });
    }
    const auto breaks = at(id).line_breaks_wanted();
    if ((direct && breaks && line_breaks_in(slice(input_, gap)) != *breaks) || !nots_hold(state, gap, direct))
      return false;
    state.nots.clear();
    if (at(id).kind != Kind::Label) return from(id + 1, 1, state);
    state.cursor = state.scan.value_or(Span{}).end;
    return block(id + 1, state);
  }

  [[nodiscard]] bool dag(DirectiveId id, Span span, State state) const {
    const auto overlaps = [&](Span other) { return other.overlaps(span); };
    if (!file_.options.allow_dag_overlap && std::ranges::any_of(state.group, overlaps)) return false;
    state.group.push_back(span);
    return close_group(id, state);
  }

  [[nodiscard]] bool close_group(DirectiveId id, State state) const {
    if (at(id + 1).kind == Kind::Dag) return from(id + 1, 1, state);
    Span hull = state.group.empty() ? Span{state.cursor, state.cursor} : state.group.front();
    for (const Span member : state.group) hull = hull.hull(member);
    if (!nots_hold(state, {state.cursor, hull.begin}, state.direct && state.group_is_whole)) return false;
    return from(id + 1, 1,
                {.values = state.values,
                 .cursor = hull.end,
                 .direct = state.group_is_whole,
                 .scan = state.scan,
                 .open_end = state.open_end});
  }

  [[nodiscard]] bool is_fair_second_match(DirectiveId id, const Found& match, const State& state) const {
    const Span all = whole(input_);
    const Span span = match.front();
    const auto holds_in = [&](Span range) {
      return naive_matches(file_, at(id).pattern, state.values, input_, range, span.begin).contains(match);
    };
    return state.scan.value_or(all).contains(span) ||
           !(holds_in(all) && holds_in(span) && holds_in({all.begin, span.end}) && holds_in({span.begin, all.end}));
  }

  [[nodiscard]] bool nots_hold(const State& state, Span gap, bool has_gap) const {
    return std::ranges::all_of(state.nots, [&](DirectiveId id) {
      const Reading reading = reading_of(file_, at(id).pattern, state.values);
      if (reading == Reading::Undefined) return false;
      if (!has_gap || reading == Reading::Wildcard) return true;
      return reading == Reading::Known && std::ranges::all_of(ids_between(gap.begin, gap.end + 1), [&](Offset start) {
               return naive_matches(file_, at(id).pattern, state.values, input_, gap, start).empty();
             });
    });
  }

  /// Every match, for every range that the directive's search could have.
  [[nodiscard]] std::set<Found> matches(DirectiveId id, const State& state) const {
    const Offset block_end = state.scan.value_or(whole(input_)).end;
    const bool restarts = !file_.options.allow_dag_overlap;
    std::set<Found> all;
    for (const Offset start : ids_between(state.cursor, block_end + 1)) {
      std::set<Offset> begins{state.cursor};
      const bool is_open = !state.direct || (restarts && !state.group_is_whole);
      if (is_open) begins = {Offset{}, start};
      if (restarts && std::ranges::count(state.group, start, &Span::end) > 0) begins.insert(start);
      for (const Offset begin : begins) {
        for (const Offset end : ids_between(state.open_end ? start : block_end, block_end + 1)) {
          for (const Found& match : naive_matches(file_, at(id).pattern, state.values, input_, {begin, end}, start)) {
            if (end == block_end || match.front().end == end) all.insert(match);
          }
        }
      }
    }
    return all;
  }

  /// Without a match, the directive's variables become wildcards.
  [[nodiscard]] State bound(State state, DirectiveId id, const Found* match) const {
    std::size_t capture = 0;
    for (const Piece& piece : at(id).pattern.pieces) {
      if (!piece.defines) continue;
      state.values[piece.variable] =
          match != nullptr ? NaiveValue{piece.value_of(slice(input_, (*match)[++capture]))} : NaiveValue{"0", &piece};
    }
    return state;
  }

  [[nodiscard]] const Directive& at(DirectiveId id) const { return file_.directives[id]; }

  const CheckFile& file_;
  std::string_view input_;
  const std::set<DirectiveId>& relaxed_;
};

}  // namespace

bool brute_force(const CheckFile& file, std::string_view input, const std::set<DirectiveId>& relaxed) {
  State start;
  for (const VariableId variable : file.variables().ids()) {
    if (const std::string* value = file.defines().find(variable)) start.values[variable] = {*value};
  }
  return Enumerator{file, input, relaxed}.block(DirectiveId{}, start);
}

}  // namespace tests
