// Runs a Program depth first, in FileCheck's order of preference. No state is tried twice, so time is linear in the
// text unless slots must be told apart, and polynomial then.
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

/// Whether anchors see the edges of the range, or the real text and every context that a match could have.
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
  /// Forgets them only if that costs nothing: no start from here on could meet them.
  void forget_if_behind(std::size_t start) {
    if (memo_.frontier() <= start) forget(start);
  }

  void start_at(std::size_t start);
  /// The next way to match from the start that no earlier way, from any start, has already covered.
  std::optional<Ending> next_ending();
  /// Where a saved piece lies on the way just returned.
  [[nodiscard]] Span piece(std::size_t index) const {
    return {Offset{slots_[2 * index]}, Offset{slots_[(2 * index) + 1]}};
  }

 private:
  /// What anchors have learned at the current position.
  struct Flags {
    Contexts contexts = Contexts::all();
    bool after_word_edge = false;   ///< FileCheck tests word edges last, so `^` and `$` never hold right after one.
    std::uint8_t anchors_used = 0;  ///< How much of the program's budget of anchors is used up.

    [[nodiscard]] Flags extended() const { return {contexts.extended(), false, 0}; }
    bool operator==(const Flags&) const = default;
  };

  struct Thread {
    std::size_t at;  ///< Instruction.
    std::size_t position;
    Flags flags;
  };

  struct Frame {
    enum class Kind : std::uint8_t {
      Try,      ///< Resume instruction `index` at `high`, then at each position down to `low`.
      Restore,  ///< Put `low` back in slot `index`.
      Release,  ///< Every way through a Longest element has been found.
    };
    Kind kind;
    Flags flags;  ///< At `low`.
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
  std::vector<Thread> held_;  ///< Waiting at a LongestEnd.
  std::vector<std::size_t> slots_;
  Memo memo_;
  std::unordered_set<std::string> told_apart_;
  std::size_t unremembered_runs_ = 0;
};

}  // namespace semantics::search
