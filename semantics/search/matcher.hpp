// The pattern search that the greedy engine and the solver share. `first` finds the match that FileCheck would, and
// `each` lists all the matches that the solver may choose from.
#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "semantics/deadline.hpp"
#include "semantics/pattern.hpp"
#include "semantics/search/contexts.hpp"
#include "semantics/search/linker.hpp"
#include "semantics/search/machine.hpp"

namespace semantics {

/// Which matches `Matcher::each` lists.
struct Sweep {
  Span window;  ///< Matches lie inside it. Anchors see the real text at its edges, not a line break.
  /// The latest start wanted. The visitor may lower it, but may still get later starts on the current line.
  Offset last_start;
  /// If false, of matches that differ only in their start, the ones that start earlier may be left out.
  bool every_start = true;
  /// The pieces whose every placement is reported. Matches that differ only in other pieces are reported once.
  std::vector<std::size_t> tracked;
};

struct Occurrence {
  Match match;
  Contexts contexts;          ///< The contexts in which `match` holds.
  std::vector<Span> tracked;  ///< Where each tracked piece lies.
};

/// Searches one input for the patterns of one check file.
class Matcher {
 public:
  /// `heartbeat`, if given, is called now and then during long searches, and may throw to end them.
  explicit Matcher(std::string_view input, std::function<void()> heartbeat = {})
      : input_(input), machine_(input, std::move(heartbeat)) {}
  /// Its searches throw LimitReached soon after the deadline.
  Matcher(std::string_view input, Deadline deadline) : Matcher(input, [deadline] { check_clock(deadline); }) {}

  /// first(p, a, b) of Definition 12.4.1: the leftmost match in `range`, the longest there, split as FileCheck splits
  /// it. The result is valid until the next search.
  const Match* first(const Pattern& pattern, std::span<const Operand> operands, Span range);

  /// Calls `visit` for the matches, line by line. For a given span, the split of the captures that FileCheck prefers
  /// comes first.
  void each(const Pattern& pattern, std::span<const Operand> operands, Sweep& sweep,
            const std::function<void(const Occurrence&)>& visit);

 private:
  bool longest_at(const Pattern& pattern, std::size_t start, Span range);
  void read_match(const Pattern& pattern, std::size_t start, std::size_t end, Match& match) const;

  std::string_view input_;
  search::Linker linker_;
  search::Machine machine_;
  Match match_;
};

}  // namespace semantics
