// A backtracking matcher with memoisation. It runs a Program depth first, in FileCheck's order of preference, and never
// explores one instruction twice at one position. So time is linear in the text. If the program has tracked slots, as
// for a back-reference, their contents are part of the state, and time is polynomial.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "semantics/search/contexts.hpp"
#include "semantics/search/memo.hpp"
#include "semantics/search/program.hpp"
#include "semantics/text.hpp"

namespace semantics::search {

/// How anchors treat the edges of the range. Known: the range is a real search range, whose edges look like line
/// breaks. Open: the range is only a window, so anchors see the text around it, and each match reports the Contexts in
/// which it holds.
enum class Edges : std::uint8_t { Known, Open };

class Machine {
 public:
  struct Ending {
    std::size_t position;
    Contexts contexts;
  };

  /// `heartbeat`, if given, is called now and then during long searches, and may throw to end them.
  Machine(std::string_view text, std::function<void()> heartbeat) : text_(text), heartbeat_(std::move(heartbeat)) {}

  void load(const Program& program, Span range, Edges edges);
  /// Forgets the states tried so far. Later starts must not lie before `base`.
  void forget(std::size_t base);
  /// Forgets the states only if all lie before `start`, where no later attempt can reach them.
  void forget_if_behind(std::size_t start) {
    if (memo_.frontier() <= start) forget(start);
  }

  void start_at(std::size_t start);
  /// The end of the next path that matches from the current start. Paths through a state that was already tried, even
  /// from another start, are skipped.
  std::optional<Ending> next_ending();
  /// Where piece `index` matched on the path just returned. The piece must be a definition, or tracked.
  [[nodiscard]] Span piece(std::size_t index) const {
    return {Offset{slots_[2 * index]}, Offset{slots_[(2 * index) + 1]}};
  }

 private:
  /// What the anchors passed so far require of the rest of the path.
  struct Flags {
    Contexts contexts = Contexts::all();
    bool after_word_edge = false;   ///< FileCheck tests word edges last, so `^` and `$` never hold right after one.
    std::uint8_t anchors_used = 0;  ///< The `^` and `$` passed at this position; see anchor_budget.hpp.

    [[nodiscard]] Flags extended() const { return {contexts.extended(), false, 0}; }
    bool operator==(const Flags&) const = default;
  };

  struct Thread {
    std::size_t at;  ///< The index of the next instruction.
    std::size_t position;
    Flags flags;
  };

  struct Frame {
    enum class Kind : std::uint8_t {
      Try,      ///< Resume instruction `index` at `high`, then at each position down to `low`.
      Restore,  ///< Put `low` back in slot `index`.
      Release,  ///< All paths through a Longest element are found: resume the threads in `held_`.
    };
    Kind kind;
    Flags flags;  ///< The flags when resuming at `low`.
    std::int16_t follower;
    std::size_t index;
    std::size_t low;
    std::size_t high;
  };

  std::optional<Thread> resume();
  bool step(Thread& thread);
  bool run(Thread& thread, const Instruction& instruction);
  void fork_choices(const Thread& thread, const std::vector<std::string>& choices);
  bool take(Thread& thread, std::string_view wanted, bool ignore_case) const;
  bool test(Thread& thread, Anchor anchor) const;
  bool is_new(const Thread& thread);
  void defer(const Thread& thread);
  [[nodiscard]] bool is_plain(const Thread& thread) const {
    return program_->tracked_slots.empty() && thread.flags == Flags{};
  }

  std::string_view text_;
  std::function<void()> heartbeat_;
  const Program* program_ = nullptr;
  std::size_t range_begin_ = 0;
  std::string_view readable_;  ///< The text up to the range's end.
  Edges edges_ = Edges::Known;
  std::size_t start_ = 0;
  std::size_t steps_ = 0;

  std::vector<Frame> stack_;
  std::vector<Thread> held_;  ///< Threads that have reached a LongestEnd, and wait for the other paths to it.
  std::vector<std::size_t> slots_;
  Memo memo_;
  std::unordered_set<std::string> visited_states_;
  std::size_t unremembered_runs_ = 0;
};

}  // namespace semantics::search
