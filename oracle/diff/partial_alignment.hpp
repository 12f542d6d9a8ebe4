// One way of aligning the steps so far with the input.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "oracle/diff/bounds.hpp"
#include "oracle/diff/probe.hpp"

namespace oracle::diff {

/// What one step did. Ways that share a past share its moves.
struct Move {
  enum class Kind : std::uint8_t { Matched, Changed, Missing, Passed };

  Kind kind = Kind::Passed;
  StepId step;
  Line line;  ///< Missing: the line that it belongs after.
  Span span;  ///< The match, or the text to replace.
  std::size_t lines_skipped = 0;
  bool joins = false;  ///< A SAME, on a line that is edited anyway.
  std::vector<Setting> settings;
  std::vector<NotMatch> forbidden;
  const Move* before = nullptr;
};

/// Where the last match ended.
struct Cursor {
  Line line{1};
  Offset offset;
  bool inserted = false;  ///< It ended on a missing line, which belongs after `line`.
  bool edited = false;

  auto operator<=>(const Cursor&) const = default;
};

struct PartialAlignment {
  Cost cost = 0;
  Cost estimate = 0;          ///< With the bound for the rest of the segment.
  std::uint64_t penalty = 0;  ///< Among equally small diffs, the one with the least is the likeliest.
  Cursor cursor;              ///< Inside a DAG group, it stays at the group's start.
  std::vector<Span> group;
  bool group_lacks = false;
  std::shared_ptr<const Environment> environment = std::make_shared<const Environment>();
  const Lines* overruled = nullptr;
  Move last;
};

}  // namespace oracle::diff
