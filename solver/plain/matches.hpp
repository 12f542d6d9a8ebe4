// Lists every match of a pattern, for the plain encoding. None is left out for being worse than another.
#pragma once

#include <map>
#include <set>

#include "solver/workspace.hpp"

namespace solver::plain {

/// The formula stands for each text by a number.
class TextNumbers {
 public:
  std::size_t number_of(std::string text) {
    const auto [entry, is_new] = numbers_.try_emplace(std::move(text), texts_.size());
    if (is_new) texts_.push_back(&entry->first);
    return entry->second;
  }
  [[nodiscard]] const std::string& operator[](std::size_t number) const { return *texts_[number]; }

 private:
  std::map<std::string, std::size_t> numbers_;
  std::vector<const std::string*> texts_;
};

/// Matches that differ only in where they begin and end. `.*` makes many of those. Every pair of a begin and an end in
/// the two ranges is a match.
struct MatchSet {
  std::vector<std::size_t> texts;  ///< One for each tracked piece.
  semantics::Contexts contexts;
  OffsetRange begins;
  OffsetRange ends;
};

struct Query {
  const semantics::Pattern& pattern;
  std::vector<semantics::Operand> operands;
  std::vector<std::size_t> tracked;  ///< The pieces whose texts the formula needs.
  Span window;                       ///< Matches lie inside it.
  Offset last_begin;
};

/// What a tracked piece matched, in the form in which texts are compared.
[[nodiscard]] std::string recorded_text(const semantics::Pattern& pattern, std::string_view matched);

/// Calls `visit` for each match.
void each_match(Workspace& workspace, const Query& query,
                const std::function<void(const semantics::Occurrence&)>& visit);

/// Sorted by where they begin. Each match found is taken off `budget`. Throws LimitReached when that runs out.
[[nodiscard]] std::vector<MatchSet> list_matches(Workspace& workspace, const Query& query, TextNumbers& texts,
                                                 std::size_t& budget);

/// Throws LimitReached.
void spend(std::size_t& budget, std::size_t amount);

}  // namespace solver::plain
