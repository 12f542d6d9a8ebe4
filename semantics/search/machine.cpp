#include "semantics/search/machine.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "semantics/find.hpp"

namespace semantics::search {
namespace {

using Op = Instruction::Op;

constexpr std::size_t unset = std::string_view::npos;
constexpr std::size_t steps_between_heartbeats = 1U << 10U;
/// A state with flags or tracked slots is memoised by hashing, which costs more than a short Run does. Skipping the
/// memo for the first few Runs is safe, because a Run cannot loop without a Fork, which is always memoised.
constexpr std::size_t runs_before_remembering = 32;

}  // namespace

void Machine::load(const Program& program, Span range, Edges edges) {
  program_ = &program;
  range_begin_ = range.begin.value();
  readable_ = text_.substr(0, range.end.value());
  edges_ = edges;
  if (slots_.size() < program.slots) slots_.resize(program.slots);
  forget(range_begin_);
}

void Machine::forget(std::size_t base) {
  memo_.reset(base);
  if (!visited_states_.empty()) visited_states_ = std::unordered_set<std::string>{};
  unremembered_runs_ = 0;
}

void Machine::start_at(std::size_t start) {
  start_ = start;
  stack_.clear();
  held_.clear();
  for (const std::size_t slot : program_->tracked_slots) slots_[slot] = unset;
  defer({0, start, {}});
}

std::optional<Machine::Ending> Machine::next_ending() {
  while (auto thread = resume()) {
    if (++steps_ % steps_between_heartbeats == 0 && heartbeat_) heartbeat_();
    bool alive = true;
    while (alive && program_->code[thread->at].op != Op::Accept) alive = step(*thread);
    if (!alive || (program_->refuses_empty && thread->position == start_)) continue;
    if (edges_ == Edges::Known || is_new(*thread)) return Ending{thread->position, thread->flags.contexts};
  }
  return std::nullopt;
}

std::optional<Machine::Thread> Machine::resume() {
  while (!stack_.empty()) {
    Frame& frame = stack_.back();
    if (frame.kind == Frame::Kind::Try) {
      std::size_t position = frame.high;
      if (frame.follower >= 0) {
        const auto wanted = static_cast<char>(frame.follower);
        if (position == readable_.size() && position > frame.low) --position;
        while (position > frame.low && readable_[position] != wanted) --position;
      }
      const Thread thread{frame.index, position, position == frame.low ? frame.flags : frame.flags.extended()};
      if (position == frame.low) {
        stack_.pop_back();
      } else {
        frame.high = position - 1;
      }
      return thread;
    }
    const Frame done = frame;
    stack_.pop_back();
    if (done.kind == Frame::Kind::Restore) {
      slots_[done.index] = done.low;
    } else {
      std::ranges::sort(held_, {}, &Thread::position);
      for (const Thread& thread : held_) defer(thread);
      held_.clear();
    }
  }
  return std::nullopt;
}

/// Runs one instruction, and tells whether the thread goes on.
bool Machine::step(Thread& thread) {
  const Instruction& instruction = program_->code[thread.at];
  const auto target = thread.at + static_cast<std::size_t>(instruction.operand);
  const auto slot = static_cast<std::size_t>(instruction.operand);
  ++thread.at;
  switch (instruction.op) {
    case Op::Text: return take(thread, instruction.text, program_->ignore_case);
    case Op::Byte:
      if (thread.position == readable_.size() || !(*instruction.bytes)[byte_of(readable_[thread.position])]) break;
      ++thread.position;
      thread.flags = thread.flags.extended();
      return !thread.flags.contexts.empty();
    case Op::Run: return run(thread, instruction);
    case Op::OneOf:
      if (is_new({thread.at - 1, thread.position, thread.flags})) fork_choices(thread, *instruction.choices);
      break;
    case Op::Fork:
      if (!is_new({thread.at - 1, thread.position, thread.flags})) break;
      defer({target, thread.position, thread.flags});
      return true;
    case Op::Jump: thread.at = target; return true;
    case Op::Anchor: return test(thread, instruction.anchor);
    case Op::Longest:
      if (!program_->backtracks) stack_.push_back({Frame::Kind::Release, {}, -1, 0, 0, 0});
      return true;
    case Op::LongestEnd:
      if (!program_->backtracks) held_.push_back(thread);
      return program_->backtracks;
    case Op::Save:
      // Without tracked slots, backtracking need not restore a slot: every path to Accept runs its Save again.
      if (!program_->tracked_slots.empty()) stack_.push_back({Frame::Kind::Restore, {}, -1, slot, slots_[slot], 0});
      slots_[slot] = thread.position;
      return true;
    case Op::Repeat:
      if (slots_[slot + 1] == unset || slots_[slot] > slots_[slot + 1]) break;
      return take(thread, text_.substr(slots_[slot], slots_[slot + 1] - slots_[slot]), false);
    case Op::Rewind: thread.position = slots_[slot]; return true;
    case Op::Arrive: return thread.position == slots_[slot];
    case Op::Accept: break;
  }
  return false;
}

bool Machine::run(Thread& thread, const Instruction& instruction) {
  const std::size_t row = thread.at - 1;
  std::size_t past = thread.position;
  if (is_plain(thread)) {
    past = memo_.mark_run(row, thread.position, readable_, *instruction.bytes);
  } else if (++unremembered_runs_ <= runs_before_remembering || is_new({row, thread.position, thread.flags})) {
    if (!thread.flags.contexts.extended().empty()) {
      while (past < readable_.size() && (*instruction.bytes)[byte_of(readable_[past])]) ++past;
    }
    ++past;
  }
  if (past > thread.position) {
    stack_.push_back({Frame::Kind::Try, thread.flags, instruction.follower, thread.at, thread.position, past - 1});
  }
  return false;
}

/// Defers a thread for each choice that matches here. The choices are sorted, so they can be walked like a trie.
void Machine::fork_choices(const Thread& thread, const std::vector<std::string>& choices) {
  std::span<const std::string> left = choices;
  for (std::size_t length = 0; !left.empty(); ++length) {
    const Flags flags = length == 0 ? thread.flags : thread.flags.extended();
    if (flags.contexts.empty()) return;
    if (left.front().size() == length) {
      defer({thread.at, thread.position + length, flags});
      left = left.subspan(1);
    }
    if (thread.position + length == readable_.size()) return;
    const char next = readable_[thread.position + length];
    left = std::ranges::equal_range(left, byte_of(program_->ignore_case ? to_lower(next) : next), {},
                                    [&](const std::string& choice) { return byte_of(choice[length]); });
  }
}

bool Machine::take(Thread& thread, std::string_view wanted, bool ignore_case) const {
  if (wanted.empty()) return true;
  const std::string_view there = readable_.substr(thread.position, wanted.size());
  if (ignore_case ? !equal_ignoring_case(there, wanted) : there != wanted) return false;
  thread.position += wanted.size();
  thread.flags = thread.flags.extended();
  return !thread.flags.contexts.empty();
}

bool Machine::test(Thread& thread, Anchor anchor) const {
  const bool is_word_edge = anchor == Anchor::WordStart || anchor == Anchor::WordEnd;
  if (thread.flags.after_word_edge && !(is_word_edge && program_->chains_word_edges)) return false;
  thread.flags.after_word_edge = is_word_edge;
  if (program_->budget && !thread.flags.after_word_edge) ++thread.flags.anchors_used;
  const auto is_met = [&](char left, char right) {
    return holds(anchor, left, right) &&
           (!program_->budget || thread.flags.anchors_used <= program_->budget->between(left, right));
  };
  const bool open = edges_ == Edges::Open;
  const std::size_t position = thread.position;
  const char before = position == (open ? 0 : range_begin_) ? '\n' : text_[position - 1];
  const char after = position == (open ? text_ : readable_).size() ? '\n' : text_[position];
  if (!open) return is_met(before, after);

  Contexts met;
  for (const bool at_start : {false, true}) {
    for (const bool at_end : {false, true}) {
      if (is_met(at_start && position == start_ ? '\n' : before, at_end ? '\n' : after)) {
        met = met | Contexts::only(at_start, at_end);
      }
    }
  }
  thread.flags.contexts = thread.flags.contexts & met;
  return !thread.flags.contexts.empty();
}

/// Records the thread's state, and tells whether this is the first visit to it.
bool Machine::is_new(const Thread& thread) {
  if (is_plain(thread)) return memo_.mark(thread.at, thread.position);
  std::string key{static_cast<char>(thread.flags.contexts.bits() + (thread.flags.after_word_edge ? 16 : 0)),
                  static_cast<char>(thread.flags.anchors_used)};
  const auto append = [&](std::size_t number) {
    const auto bytes = std::bit_cast<std::array<char, sizeof number>>(number);
    key.append(bytes.data(), bytes.size());
  };
  append(thread.at);
  append(thread.position);
  for (const std::size_t slot : program_->tracked_slots) append(slots_[slot]);
  return visited_states_.insert(std::move(key)).second;
}

void Machine::defer(const Thread& thread) {
  stack_.push_back({Frame::Kind::Try, thread.flags, -1, thread.at, thread.position, thread.position});
}

}  // namespace semantics::search
