#include "oracle/candidates.hpp"

#include <algorithm>

#include "semantics/substitution.hpp"

namespace oracle {
namespace {

using semantics::DirectiveId;
using semantics::Offset;
using semantics::Span;

constexpr std::size_t most_listed = 24;
/// The budget of input bytes to search. Each directive gets an equal share, but at least `least_bytes_each`.
constexpr std::size_t most_bytes = 100'000'000;
constexpr std::size_t least_bytes_each = 2'000;

/// The matches in `window` that are nearest to `centre`: half before it, and half after.
Candidates near(semantics::Matcher& matcher, const semantics::Pattern& pattern,
                std::span<const semantics::Operand> operands, Span window, Offset centre) try {
  Candidates found;
  std::size_t later = 0;
  for (const semantics::Match* match = matcher.first(pattern, operands, window);
       match != nullptr && later < most_listed / 2;) {
    found.spans.push_back(match->span);
    later += match->span.begin >= centre ? 1U : 0U;
    window.begin = std::max(match->span.end, window.begin + 1);
    match = window.begin <= window.end ? matcher.first(pattern, operands, window) : nullptr;
  }
  found.has_more = later == most_listed / 2 || found.spans.size() > most_listed;
  if (found.spans.size() > most_listed) found.spans.erase(found.spans.begin(), found.spans.end() - most_listed);
  return found;
} catch (const semantics::LimitReached&) {
  return {.has_more = true};
}

bool matches_in(semantics::Matcher& matcher, const semantics::Pattern& pattern,
                std::span<const semantics::Operand> operands, Span text) try {
  return matcher.first(pattern, operands, text) != nullptr;
} catch (const semantics::LimitReached&) {
  return false;
}

}  // namespace

semantics::Table<DirectiveId, Candidates> list_candidates(const semantics::CheckFile& file, std::string_view input,
                                                          const Explanation& explanation,
                                                          semantics::Deadline deadline) {
  semantics::Table<DirectiveId, Candidates> all{file.directives.size()};
  const semantics::Assignment& assignment =
      explanation.verdict == Verdict::Mismatch ? explanation.partial : explanation.assignment;
  const std::size_t reach = std::max(least_bytes_each, most_bytes / file.directives.size()) / 2;
  semantics::Matcher matcher{input, semantics::with_grace(deadline)};
  semantics::Bindings values = file.defines();
  semantics::Substitution substitution;
  Offset centre;
  for (const DirectiveId id : file.directives.ids()) {
    const semantics::Directive& directive = file.directives[id];
    if (directive.kind == semantics::Kind::EndOfInput) continue;
    if (!assignment[id].empty()) centre = assignment[id].front().span.begin;
    const bool has_values = substitution.evaluate(directive, values);
    const std::vector<semantics::Operand> operands{substitution.texts().begin(), substitution.texts().end()};
    const Span window{centre - std::min(centre.value(), reach), std::min(centre + reach, Offset{input.size()})};
    if (has_values) all[id] = near(matcher, directive.pattern, operands, window, centre);
    all[id].has_more = all[id].has_more || (has_values && window != semantics::whole(input));
    const bool is_sure = explanation.verdict != Verdict::Mismatch || operands.empty();
    std::ranges::copy_if(assignment[id], std::back_inserter(all[id].solvers), [&](const semantics::Match& match) {
      return is_sure || (has_values && matches_in(matcher, directive.pattern, operands, match.span));
    });

    for (const semantics::Piece& piece : directive.pattern.pieces) {
      if (piece.defines && directive.kind != semantics::Kind::Not) values.unbind(piece.variable);
    }
    for (const semantics::Match& match : all[id].solvers.empty() ? explanation.greedy.matches[id] : all[id].solvers)
      bind_captures(directive.pattern, match, input, values);
  }
  return all;
}

}  // namespace oracle
