// Some of a file's steps as a constraint problem over finite domains. Each step is a slot (a variable), whose domain is
// a list of candidate matches.
//
// Every directive left out of the problem is relaxed: it needs no match, the gaps beside it have no line or NOT rules,
// and its variables may hold anything that their regexes allow.
//
// The texts that tie steps together form a table in each slot, with a row for each candidate and a column for each
// capture or use that matters. With `CHECK: def [[X:.*]]` and `CHECK: use [[X]]`, each slot has one column, and a
// ValueConstraint requires the two to agree.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "semantics/search/contexts.hpp"
#include "solver/workspace.hpp"

namespace solver::exact {

using SlotId = semantics::Index<struct SlotTag>;
using GroupId = semantics::Index<struct GroupTag>;
using ValueId = semantics::Index<struct ValueTag>;

/// Gives each distinct text a number.
class Values {
 public:
  ValueId id_of(std::string_view text);
  [[nodiscard]] const std::string& operator[](ValueId id) const { return texts_[id.value()]; }
  [[nodiscard]] std::size_t size() const { return texts_.size(); }

 private:
  std::deque<std::string> texts_;
  std::unordered_map<std::string_view, ValueId> ids_;
};

/// Lower is better.
enum class Rank : std::uint8_t {
  Current,  ///< The match that the step has now.
  Natural,  ///< What a leftmost-longest search gives from some position.
  Other,
};

struct Candidate {
  Span span;
  semantics::Contexts contexts = semantics::Contexts::all();
  Rank rank = Rank::Other;
  std::uint32_t row = 0;  ///< Its row in the slot's `cells` and `captures`.
};

/// A text that matters to another step: the value that a piece defines, or the text that a use stands for.
struct Column {
  std::size_t piece = 0;
  bool defines = false;

  bool operator==(const Column&) const = default;
};

/// A step, with the matches that it could take.
struct Slot {
  StepId step;
  GroupId group;
  bool fixed = false;
  bool had_match = false;
  bool start_is_open = false;         ///< The directive before is relaxed, so the search range may start anywhere.
  std::optional<SlotId> scan;         ///< The label scan that ends this step's block, if it is in the problem.
  std::vector<Candidate> candidates;  ///< Best first.
  std::vector<Column> columns;
  std::vector<ValueId> cells;
  std::size_t captures_each = 0;
  std::vector<Span> captures;

  [[nodiscard]] std::span<const ValueId> cells_of(const Candidate& candidate) const {
    return std::span{cells}.subspan(candidate.row * columns.size(), columns.size());
  }
  [[nodiscard]] std::span<const Span> captures_of(const Candidate& candidate) const {
    return std::span{captures}.subspan(candidate.row * captures_each, captures_each);
  }
  [[nodiscard]] Match match_of(const Candidate& candidate) const {
    return {candidate.span, {captures_of(candidate).begin(), captures_of(candidate).end()}};
  }
};

/// One column of one slot. Its value depends on which candidate the slot takes.
struct Cell {
  SlotId slot;
  std::size_t column = 0;
};

/// What a use reads, for each of its origins: a value that is already known, or the cell that will supply it.
using Inputs = std::vector<std::variant<std::string, Cell>>;

/// Ties a use to the captures that it reads, by listing the allowed combinations. A row gives a value for each of
/// `from`, and then the text for `to`. For `[[#N+1]]` where N can be 3 or 7, the rows are (3, 4) and (7, 8).
struct ValueConstraint {
  std::vector<Cell> from;
  Cell to;
  std::vector<std::vector<ValueId>> rows;
};

/// A NOT whose gap has both of its neighbours in the problem.
struct NotConstraint {
  const NotCheck* not_check = nullptr;
  std::vector<Inputs> inputs;  ///< One for each use.
};

/// A match of a NOT: no gap may cover `span`.
struct NotMatch {
  DirectiveId directive;
  Span span;
  Offset nearest_end;  ///< The least `span.end` of this match and of all that start later.
};

/// The steps of one stage that are in the problem, and the rules for the gap before them. In the input, a group spans
/// from its earliest match to its latest.
struct Group {
  StageId stage;
  SlotId first;
  SlotId end;
  GroupId previous;
  bool follows_directly = false;  ///< `previous` is the stage just before this one, with none of its steps left out.
  bool whole = false;
  std::optional<std::size_t> line_breaks;
  std::size_t least_gap = 0;  ///< 1 for CHECK-EMPTY, which consumes the LF before its match; otherwise 0.
  std::vector<NotConstraint> nots;
  /// The matches of `nots` that are known ahead of time, sorted by start. Matches that depend on a choice of values are
  /// found later, as BlockingClauses.
  std::vector<NotMatch> forbidden;

  [[nodiscard]] auto slots() const { return ids_between(first, end); }
  [[nodiscard]] std::size_t size() const { return end - first; }
};

/// Rules out a proposed solution in which a NOT failed, and all others like it: the gap before `group` must not start
/// in `gap_begins` and end in `gap_ends` while the cells hold `values`.
struct BlockingClause {
  DirectiveId directive;
  GroupId group;
  OffsetRange gap_begins;
  OffsetRange gap_ends;
  std::vector<std::pair<Cell, ValueId>> values;
};

/// The first slot and the first group stand for the start of the input.
struct Problem {
  Table<SlotId, Slot> slots;
  Table<GroupId, Group> groups;
  std::vector<ValueConstraint> flows;  ///< Sorted by the slot that holds the use.
  Values values;
  std::optional<DirectiveId> unevaluable_not;  ///< A NOT that cannot be evaluated, whatever matches.
  bool refuted = false;                        ///< Some slot has no candidate, or a NOT cannot be evaluated.

  [[nodiscard]] ValueId value_in(Cell cell, const Candidate& candidate) const {
    return slots[cell.slot].cells_of(candidate)[cell.column];
  }
  /// The distinct values that a cell still has, in rising order.
  [[nodiscard]] std::vector<ValueId> values_in(Cell cell) const;
  /// Where a group can end, in rising order.
  [[nodiscard]] std::vector<Offset> ends_of(GroupId group) const;
  /// Where a group can start, in rising order.
  [[nodiscard]] std::vector<Offset> begins_of(GroupId group) const;
};

/// Where `group` may start if the group before it ends at `end`, by the order, line and NOT rules (clauses 1, 2 and 4
/// of Definition 12.4.3).
[[nodiscard]] OffsetRange allowed_starts_of(Workspace& workspace, const Group& group, Offset end);

/// The same offsets, as disjoint ranges in rising order.
[[nodiscard]] std::vector<OffsetRange> merged(std::vector<OffsetRange> ranges);

/// The value of each input, taking those of the cells from `row` in turn.
[[nodiscard]] std::vector<std::string> values_of(const Problem& problem, const Inputs& inputs,
                                                 std::span<const ValueId> row);

/// A choice of one candidate for each slot, as an index into the slot's list.
using Picks = Table<SlotId, std::size_t>;

}  // namespace solver::exact
