// Clauses 1 to 5 of Definition 12.4.3, as SMT-LIB terms over the integer ends of matches. script.cpp says which matches
// each directive can take, and asserts these of them. semantics/verifier/verifier.cpp has the same clauses as tests.
#pragma once

#include <fmt/ranges.h>

#include "solver/plain/terms.hpp"

namespace solver::plain::clauses {

/// A match, or a DAG group as the text that covers its members. Each field is an integer term.
struct Extent {
  std::string begin;
  std::string end;
  std::string line_end;       ///< Where the line that it ends on ends.
  std::string next_line_end;  ///< Where the line after that ends.

  /// With the unknowns `name.begin`, `name.end`, `name.eol` and `name.next_eol`.
  static Extent named(const std::string& name) {
    return {name + ".begin", name + ".end", name + ".eol", name + ".next_eol"};
  }
  static Extent at(std::size_t offset) { return {std::to_string(offset), std::to_string(offset)}; }
};

/// 1. Order: each match or group begins after the one before it ends. An EMPTY comes after the LF that it takes.
///
/// 5. Count: COUNT-n is n such matches of one pattern, so this clause is all that it needs.
inline std::string in_order(const Extent& before, const Extent& match, bool is_empty_line) {
  return fmt::format("({} {} {})", is_empty_line ? "<" : "<=", before.end, match.begin);
}

/// 1. Order, of a DAG group: it runs from the first begin of its members to the last end.
inline std::string covers(const Extent& group, const std::vector<Extent>& members, bool has_line_ends) {
  Terms inside;
  Terms is_first;
  Terms is_last;
  for (const Extent& member : members) {
    inside.push_back(fmt::format("(<= {} {}) (<= {} {})", group.begin, member.begin, member.end, group.end));
    is_first.push_back(equal(group.begin, member.begin));
    Terms ends{equal(group.end, member.end)};
    if (has_line_ends)
      ends.insert(ends.end(),
                  {equal(group.line_end, member.line_end), equal(group.next_line_end, member.next_line_end)});
    is_last.push_back(all_of(ends));
  }
  return fmt::format("(and {} {} {})", fmt::join(inside, " "), any_of(is_first), any_of(is_last));
}

/// 2. Same: no line break lies between the two.
inline std::string on_same_line(const Extent& before, const Extent& match) {
  return fmt::format("(<= {} {})", match.begin, before.line_end);
}

/// 2. Next: exactly one does.
inline std::string on_next_line(const Extent& before, const Extent& match) {
  return fmt::format("(and (< {1} {0}) (<= {0} {2}))", match.begin, before.line_end, before.next_line_end);
}

/// 3. Dag: a member overlaps none of the others.
inline std::string overlaps_none(const Extent& member, std::span<const Extent> others) {
  Terms apart;
  for (const Extent& other : others)
    apart.push_back(fmt::format("(or (<= {} {}) (<= {} {}))", other.end, member.begin, member.end, other.begin));
  return all_of(apart);
}

/// 4. Not: a match of a NOT is forbidden if it lies between what precedes the NOT and what follows it.
inline std::string lies_in_gap(const Extent& match, const Extent& before, const Extent& after) {
  return fmt::format("(and (<= {} {}) (<= {} {}))", before.end, match.begin, match.end, after.begin);
}

}  // namespace solver::plain::clauses
