#include "checks/fix/counterfactual.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "greedy/greedy.hpp"
#include "semantics/splice.hpp"
#include "solver/solver.hpp"

namespace checks {
namespace {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Line;
using semantics::Source;

std::string without_line(const Source& input, Line line) {
  const semantics::Span span = input.span_of(line);
  return semantics::spliced(input.text(),
                            {{span.begin.value(), std::min(span.end.value() + 1, input.text().size()), ""}});
}

/// Each of `places` gets the text of the line at the same index in `sources`.
std::string rearranged(const Source& input, const std::vector<Line>& places, const std::vector<Line>& sources) {
  std::vector<semantics::Splice> splices;
  for (std::size_t at = 0; at < places.size(); ++at) {
    const semantics::Span span = input.span_of(places[at]);
    splices.push_back({span.begin.value(), span.end.value(), std::string{input.text_of(sources[at])}});
  }
  return semantics::spliced(input.text(), std::move(splices));
}

/// The lines that the DAG group of `member` matches, in order.
std::vector<Line> lines_of_group(const semantics::CheckFile& file, const Source& input,
                                 const semantics::Assignment& assignment, DirectiveId member) {
  while (member != DirectiveId{} && file.directives[member - 1].kind == Kind::Dag) member = member - 1;
  std::set<Line> lines;
  for (; file.directives[member].kind == Kind::Dag; ++member) {
    for (const semantics::Match& match : assignment[member]) lines.insert(input.line_of(match.span.begin));
  }
  return {lines.begin(), lines.end()};
}

}  // namespace

std::vector<Counterfactual> counterfactuals(const semantics::CheckFile& file, const Source& input,
                                            const semantics::Assignment& assignment, const oracle::Cause& cause,
                                            semantics::Deadline deadline) {
  if (!cause.taken) return {};
  const Line taken = input.line_of(cause.taken->span.begin);
  const Line better = input.line_of(cause.better.span.begin);
  if (taken == better) return {};

  std::vector<Counterfactual> all;
  const auto add = [&](Counterfactual each) {
    const solver::Solution solution = solver::solve(file, each.input, {.deadline = deadline, .wants_conflicts = false});
    if (solution.verdict != solver::Verdict::Impossible) all.push_back(std::move(each));
  };
  add({Counterfactual::Kind::WithoutDecoy, without_line(input, taken), {taken}});
  // Of two calls of `free` in a row, either may be the new one. A repair that picks the second could be picking the
  // bug.
  if (std::string rest = without_line(input, better); greedy::passes(file, rest, deadline))
    all.push_back({Counterfactual::Kind::WithoutRival, std::move(rest), {better}});
  if (file.directives[cause.directive].kind != Kind::Dag) return all;

  const std::vector<Line> both{std::min(taken, better), std::max(taken, better)};
  add({Counterfactual::Kind::Reordered, rearranged(input, both, {both.back(), both.front()}), both});
  // Reversing the group puts every other pair of its lines in the other order too.
  const std::vector<Line> group = lines_of_group(file, input, assignment, cause.directive);
  if (group.size() > 1 && group != both)
    add({Counterfactual::Kind::Reordered, rearranged(input, group, {group.rbegin(), group.rend()}), both});
  return all;
}

bool moves_capture_along_line(const Source& input, const oracle::Cause& cause) {
  return cause.capture && cause.taken && !cause.taken->span.overlaps(cause.better.span) &&
         input.line_of(cause.taken->span.begin) == input.line_of(cause.better.span.begin);
}

bool is_doubled_line(const Source& input, const semantics::Assignment& assignment, const oracle::Cause& cause) {
  if (!cause.taken || cause.taken->span.overlaps(cause.better.span)) return false;
  const Line taken = input.line_of(cause.taken->span.begin);
  const auto is_checked = [&](Line line) {
    return std::ranges::any_of(assignment.ids(), [&](DirectiveId id) {
      return id != cause.directive && std::ranges::any_of(assignment[id], [&](const semantics::Match& match) {
               return input.line_of(match.span.begin) == line;
             });
    });
  };
  return std::ranges::any_of(std::array{taken - 1, taken + 1}, [&](Line twin) {
    return twin != Line{} && twin <= input.last_line() && twin != input.line_of(cause.better.span.begin) &&
           input.text_of(twin) == input.text_of(taken) && is_checked(twin) != is_checked(taken);
  });
}

}  // namespace checks
