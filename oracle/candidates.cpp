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
  semantics::Table<semantics::VariableId, const semantics::Regex*> definitions{file.variables().size()};
  semantics::Substitution substitution;
  Offset centre;
  for (const DirectiveId id : file.directives.ids()) {
    const semantics::Directive& directive = file.directives[id];
    if (directive.kind == semantics::Kind::EndOfInput) continue;
    if (!assignment[id].empty()) centre = assignment[id].front().span.begin;
    substitution.evaluate(directive, values);
    std::vector<semantics::Operand> operands;
    for (const semantics::Piece& piece : directive.pattern.pieces) {
      if (!piece.is_use()) continue;
      const std::string_view text = substitution.texts()[operands.size()];
      const semantics::Regex* any = piece.regex != nullptr ? piece.regex : definitions[piece.variable];
      operands.push_back(text.empty() && any != nullptr ? semantics::Operand{any} : semantics::Operand{text});
    }
    const Span window{centre - std::min(centre.value(), reach), std::min(centre + reach, Offset{input.size()})};
    all[id] = near(matcher, directive.pattern, operands, window, centre);
    all[id].has_more = all[id].has_more || window != semantics::whole(input);

    for (const semantics::Match& match : assignment[id]) bind_captures(directive.pattern, match, input, values);
    for (const semantics::Piece& piece : directive.pattern.pieces) {
      if (!piece.defines) continue;
      definitions[piece.variable] = piece.regex;
      // A definition without a match must not leave an older value in place.
      if (assignment[id].empty() && piece.expression == nullptr) values.bind(piece.variable, "");
    }
  }
  return all;
}

}  // namespace oracle
