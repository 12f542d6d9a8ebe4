// The pattern search that both engines share.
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
  Span window;        ///< They lie inside it, but its edges are not those of a search range.
  Offset last_start;  ///< The visitor may lower it; starts later on the current line can still follow.
  /// If false, of matches that differ only in their start, the ones that start earlier may be left out.
  bool every_start = true;
  /// Pieces whose every placement matters. For the others, one placement stands for all.
  std::vector<std::size_t> tracked;
};

struct Occurrence {
  Match match;
  Contexts contexts;          ///< Those in which it is a match.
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

  /// Visits matches line by line. Of those with one start, it visits first the split that FileCheck prefers.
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
