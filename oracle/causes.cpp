#include "oracle/causes.hpp"

#include <algorithm>
#include <array>

#include "semantics/search/matcher.hpp"
#include "semantics/verifier/verifier.hpp"

namespace oracle {
namespace {

using semantics::Directive;
using semantics::DirectiveId;
using semantics::Match;
using semantics::Piece;
using Directives = semantics::Kind;

bool reads(const Directive& directive, semantics::VariableId variable) {
  return std::ranges::any_of(directive.pattern.pieces, [&](const Piece& piece) {
    return std::ranges::count(variables_read(piece), variable) > 0;
  });
}

std::optional<std::size_t> capture_to_blame(const semantics::CheckFile& file, std::string_view input,
                                            const Cause& cause) {
  if (!cause.taken) return std::nullopt;
  std::size_t capture = 0;
  for (const Piece& piece : file.directives[cause.directive].pattern.pieces) {
    if (!piece.defines) continue;
    if (slice(input, cause.taken->captures[capture]) != slice(input, cause.better.captures[capture]) &&
        reads(file.directives[cause.victim], piece.variable)) {
      return capture;
    }
    ++capture;
  }
  return std::nullopt;
}

/// Whether the culprit is a DAG that took text which another member of its group needs.
bool took_from_sibling(const semantics::CheckFile& file, const semantics::Assignment& assignment, const Cause& cause) {
  const auto is_dag = [&](DirectiveId id) { return file.directives[id].kind == Directives::Dag; };
  if (!is_dag(cause.directive) || !cause.taken) return is_dag(cause.directive);
  const auto overlaps = [&](const Match& needed) { return needed.span.overlaps(cause.taken->span); };
  for (DirectiveId sibling = cause.directive + 1; is_dag(sibling); ++sibling) {
    if (std::ranges::any_of(assignment[sibling], overlaps)) return true;
  }
  return false;
}

Cause::Kind kind_of(const semantics::CheckFile& file, const semantics::Assignment& assignment, const Cause& cause) {
  const Directives culprit = file.directives[cause.directive].kind;
  const bool same_place = cause.taken && (cause.taken->span.contains(cause.better.span));
  if (culprit == Directives::Label && !same_place) return Cause::Kind::Label;
  if (took_from_sibling(file, assignment, cause) && !same_place) return Cause::Kind::Dag;
  if (cause.capture) return Cause::Kind::Capture;
  if (same_place) return Cause::Kind::Regex;
  switch (file.directives[cause.victim].kind) {
    case Directives::Next:
    case Directives::Empty: return Cause::Kind::Next;
    case Directives::Same: return Cause::Kind::Same;
    case Directives::Not: return Cause::Kind::Not;
    default: return culprit == Directives::Dag ? Cause::Kind::Dag : Cause::Kind::Regex;
  }
}

/// FileCheck lets `^` match where the previous match ended, even in mid-line: after `CHECK: a`, `CHECK: {{^}}b` matches
/// the `b` of `ab`. If the culprit went wrong in that way, this blames the directive before it instead, provided that
/// the assignment still verifies with that directive moved to a later match.
void blame_predecessor(const semantics::CheckFile& file, std::string_view input, semantics::Assignment& assignment,
                       Cause& cause, semantics::Deadline deadline) {
  if (!cause.taken || !file.directives[cause.directive].pattern.looks_behind()) return;
  const semantics::Offset edge = cause.taken->span.begin;
  DirectiveId id = cause.directive;
  while (id != DirectiveId{} && (id == cause.directive || file.directives[id].kind == Directives::Not)) id = id - 1;
  const Directive& previous = file.directives[id];
  if (id == cause.directive || assignment[id].size() != 1 || previous.pattern.has_use() ||
      previous.kind == Directives::Dag || assignment[id].front().span.end != edge || edge == semantics::Offset{} ||
      input[edge.value() - 1] == '\n') {
    return;
  }
  semantics::Matcher matcher{input, deadline};
  const Match* later = matcher.first(previous.pattern, {}, {edge, cause.better.span.begin});
  if (later == nullptr) return;
  semantics::Assignment moved = assignment;
  moved[id].front() = *later;
  if (!verify(file, input, moved, deadline).empty()) return;
  cause.false_anchor = std::exchange(cause.directive, id);
  cause.taken = assignment[id].front();
  cause.better = *later;
  assignment = std::move(moved);
}

}  // namespace

std::string_view name_of(Cause::Kind kind) {
  constexpr std::array<std::string_view, 7> names{"next", "same", "not", "dag", "regex", "capture", "label"};
  return names.at(static_cast<std::size_t>(kind));
}

std::vector<Cause> find_causes(const semantics::CheckFile& file, std::string_view input, const GreedyRun& greedy,
                               const std::vector<solver::Departure>& departures, semantics::Assignment& assignment,
                               semantics::Deadline deadline) {
  std::vector<Cause> causes;
  const auto is_listed = [&](DirectiveId id) { return std::ranges::count(causes, id, &Cause::directive) > 0; };
  for (const solver::Departure& departure : departures) {
    const std::vector<Match>& chosen = greedy.matches[departure.directive];
    const std::vector<Match>& assigned = assignment[departure.directive];
    if (departure.index >= assigned.size() || is_listed(departure.directive)) continue;
    const Match* greedys = departure.index < chosen.size() ? &chosen[departure.index] : nullptr;
    if (greedys != nullptr && *greedys == assigned[departure.index]) continue;
    Cause cause{.directive = departure.directive,
                .taken = departure.leftmost,
                .reached = greedys != nullptr && *greedys == departure.leftmost,
                .better = assigned[departure.index],
                .victim = departure.avoided.directive,
                .victim_misplaced = departure.avoided.kind == solver::Obstacle::Kind::WrongLine};
    blame_predecessor(file, input, assignment, cause, deadline);
    cause.capture = capture_to_blame(file, input, cause);
    cause.kind = kind_of(file, assignment, cause);
    causes.push_back(std::move(cause));
  }
  // A DAG that reads and redefines a variable can fail because FileCheck keeps the value from a match that it
  // discarded. The solver still takes the leftmost match for such a DAG, so `departures` does not list it.
  for (const DirectiveId id : greedy.misled) {
    const std::vector<Match>& assigned = assignment[id];
    if (assigned.empty() || assigned == greedy.matches[id] || is_listed(id)) continue;
    const auto taken = greedy.matches[id].empty() ? std::nullopt : std::optional{greedy.matches[id].front()};
    causes.push_back(
        {.kind = Cause::Kind::Capture, .directive = id, .taken = taken, .better = assigned.front(), .victim = id});
  }
  std::ranges::stable_sort(causes, {}, &Cause::directive);
  return causes;
}

}  // namespace oracle
