#include "solver/plain/matches.hpp"

#include <algorithm>

namespace solver::plain {
namespace {

/// Joins each set with the next one if `join` can, and returns true.
template <class Join>
void join_neighbours(std::vector<MatchSet>& sets, Join join) {
  std::vector<MatchSet> joined;
  for (MatchSet& set : sets) {
    if (joined.empty() || joined.back().texts != set.texts || !join(joined.back(), set))
      joined.push_back(std::move(set));
  }
  sets = std::move(joined);
}

bool extend(OffsetRange& range, OffsetRange next) {
  if (range.last + 1 != next.first) return false;
  range.last = next.last;
  return true;
}

}  // namespace

void spend(std::size_t& budget, std::size_t amount) {
  if (amount > budget) throw LimitReached("the patterns can match in too many ways");
  budget -= amount;
}

std::string recorded_text(const semantics::Pattern& pattern, std::string_view matched) {
  return pattern.ignore_case ? semantics::lower_case(matched) : std::string{matched};
}

void each_match(Workspace& workspace, const Query& query,
                const std::function<void(const semantics::Occurrence&)>& visit) {
  semantics::Sweep sweep{.window = query.window, .last_start = query.last_begin, .tracked = query.tracked};
  workspace.matcher.each(query.pattern, query.operands, sweep, visit);
}

std::vector<MatchSet> list_matches(Workspace& workspace, const Query& query, TextNumbers& texts, std::size_t& budget) {
  constexpr std::size_t bytes_per_match = 64;
  std::vector<MatchSet> sets;
  std::vector<Span> last_spans;
  std::vector<std::size_t> numbers(query.tracked.size());
  each_match(workspace, query, [&](const semantics::Occurrence& found) {
    spend(budget, 1);
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      if (!last_spans.empty() && last_spans[at] == found.tracked[at]) continue;
      spend(budget, found.tracked[at].size() / bytes_per_match);
      numbers[at] = texts.number_of(recorded_text(query.pattern, slice(workspace.input, found.tracked[at])));
    }
    last_spans = found.tracked;
    const auto [begin, end] = found.match.span;
    sets.push_back({numbers, found.contexts, {begin, begin}, {end, end}});
  });

  std::ranges::sort(sets, {},
                    [](const MatchSet& set) { return std::tie(set.texts, set.begins.first, set.ends.first); });
  // Two paths through a regex can give one match in different contexts.
  join_neighbours(sets, [](MatchSet& set, const MatchSet& next) {
    const bool is_same = set.begins.first == next.begins.first && set.ends.first == next.ends.first;
    if (is_same) set.contexts = set.contexts | next.contexts;
    return is_same;
  });
  const auto are_unanchored = [](const MatchSet& set, const MatchSet& next) {
    return set.contexts == semantics::Contexts::all() && next.contexts == semantics::Contexts::all();
  };
  // All the ends of a set are on one line, so that they have one line end.
  join_neighbours(sets, [&](MatchSet& set, const MatchSet& next) {
    return are_unanchored(set, next) && set.begins.first == next.begins.first &&
           !semantics::is_line_break(workspace.input[set.ends.last.value()]) && extend(set.ends, next.ends);
  });
  join_neighbours(sets, [&](MatchSet& set, const MatchSet& next) {
    return are_unanchored(set, next) && set.ends.first == next.ends.first && set.ends.last == next.ends.last &&
           extend(set.begins, next.begins);
  });
  std::ranges::stable_sort(sets, {}, [](const MatchSet& set) { return set.begins.first; });
  return sets;
}

}  // namespace solver::plain
