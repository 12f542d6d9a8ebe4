// Some of a file's steps as a problem over finite domains. Every directive left out of it is relaxed: it may stand
// anywhere in its order, the gaps beside it have no rules, and its variables may hold anything that their regexes
// allow.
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
  std::uint32_t row = 0;  ///< Of its slot's cells and captures.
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
  bool start_is_open = false;         ///< Something relaxed precedes it, so its range may start anywhere.
  std::optional<SlotId> scan;         ///< That ends its block, if it is in the problem.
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

struct Cell {
  SlotId slot;
  std::size_t column = 0;
};

/// Each origin of a use is a known value, or a cell.
using Inputs = std::vector<std::variant<std::string, Cell>>;

/// Ties a use to the captures that it reads. A row gives a value for each of `from`, and then the text for `to`.
struct Flow {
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
  Offset nearest_end;  ///< Of this one and of all that start later.
};

/// Those steps of a stage that are in the problem. It starts with its first match, and ends with its last.
struct Group {
  StageId stage;
  SlotId first;
  SlotId end;
  GroupId previous;
  bool follows_directly = false;  ///< `previous` is the whole of the stage before it.
  bool whole = false;
  std::optional<std::size_t> line_breaks;
  std::size_t least_gap = 0;  ///< 1 before an empty line, whose LF must be in the range.
  std::vector<NotConstraint> nots;
  std::vector<NotMatch> forbidden;  ///< By start. Those that depend on a choice of values are found lazily.

  [[nodiscard]] auto slots() const { return ids_between(first, end); }
  [[nodiscard]] std::size_t size() const { return end - first; }
};

/// A NOT's match that was found in a proposed solution: these ends and values must not come together again.
struct BlockingClause {
  DirectiveId directive;
  GroupId group;
  Reach gap_begins;
  Reach gap_ends;
  std::vector<std::pair<Cell, ValueId>> values;
};

/// The first slot and the first group are the start of the input.
struct Problem {
  Table<SlotId, Slot> slots;
  Table<GroupId, Group> groups;
  std::vector<Flow> flows;  ///< In the order of their users.
  Values values;
  std::optional<DirectiveId> doomed;  ///< A NOT that cannot be evaluated, whatever matches.
  bool refuted = false;               ///< Some slot has no candidate, or a NOT is doomed.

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

/// Clauses 1, 2 and 4: where `group` may start if the group before it ends at `end`.
[[nodiscard]] Reach reach_of(Workspace& workspace, const Group& group, Offset end);

/// The same offsets, as disjoint ranges in rising order.
[[nodiscard]] std::vector<Reach> merged(std::vector<Reach> ranges);

/// The value of each input, taking those of the cells from `row` in turn.
[[nodiscard]] std::vector<std::string> values_of(const Problem& problem, const Inputs& inputs,
                                                 std::span<const ValueId> row);

/// A candidate for each slot, by its place in the slot's list.
using Picks = Table<SlotId, std::size_t>;

}  // namespace solver::exact
