// SMT-LIB terms, as text.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "semantics/search/contexts.hpp"
#include "semantics/text.hpp"

namespace solver::plain {

using Terms = std::vector<std::string>;

inline std::string joined(std::string_view function, std::string_view if_none, const Terms& terms) {
  if (terms.size() < 2) return std::string{terms.empty() ? if_none : terms.front()};
  return fmt::format("({} {})", function, fmt::join(terms, " "));
}
inline std::string all_of(const Terms& terms) { return joined("and", "true", terms); }
inline std::string any_of(const Terms& terms) { return joined("or", "false", terms); }

inline std::string equal(const std::string& one, const std::string& other) {
  return fmt::format("(= {} {})", one, other);
}

/// Two SMT conditions: that a match starts (or ends) exactly where its search range does, and that it does not. Both
/// are `true` if the edge of the range is not known.
struct EdgeTerms {
  std::string at_edge;
  std::string elsewhere;
};

inline std::string in_contexts(semantics::Contexts contexts, const EdgeTerms& start, const EdgeTerms& end) {
  Terms ways;
  for (const bool at_start : {false, true}) {
    for (const bool at_end : {false, true}) {
      if (contexts.meets(semantics::Contexts::only(at_start, at_end)))
        ways.push_back(all_of({at_start ? start.at_edge : start.elsewhere, at_end ? end.at_edge : end.elsewhere}));
    }
  }
  return any_of(ways);
}

inline EdgeTerms edge_where(const std::string& one, const std::string& other) {
  return {equal(one, other), fmt::format("(distinct {} {})", one, other)};
}

/// A disjunction with one term to a line, since each may end in a comment.
inline std::string on_lines(const Terms& terms) {
  if (terms.size() < 2)
    return terms.empty() ? "false" : terms.front() + (semantics::contains(terms.front(), ";") ? "\n " : "");
  return fmt::format("(or\n  {}\n  )", fmt::join(terms, "\n  "));
}

}  // namespace solver::plain
