#include "semantics/search/late_start.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

namespace semantics::search {
namespace {

using Op = Instruction::Op;

bool ends_alternatives(const Instruction& instruction) {
  return instruction.op == Op::Byte && instruction.operand != 0;
}

/// The index of an instruction, and how many bytes of its text have been consumed.
using State = std::pair<std::size_t, std::size_t>;
using States = std::set<State>;

/// Simulates a program as an NFA, from every start at once, as FileCheck's engine does.
class Sweeper {
 public:
  explicit Sweeper(const Program& program)
      : program_(program), fresh_(closure({{0, 0}}, [](Anchor) { return false; })) {}

  /// Scans from `from` until the first match ends, and returns the last position at which FileCheck's regex engine has
  /// no partial match in progress.
  [[nodiscard]] std::size_t last_idle(std::string_view text, std::size_t from) const {
    std::size_t idle = from;
    States states;
    for (std::size_t at = from; at < text.size(); ++at) {
      states.insert({0, 0});
      states = closure(states, [&](Anchor anchor) { return holds(anchor, at == 0 ? '\n' : text[at - 1], text[at]); });
      if (states.contains({program_.code.size() - 1, 0})) break;
      if (!take(states, text[at])) idle = at + 1;
    }
    return idle;
  }

 private:
  [[nodiscard]] States closure(States states, const std::function<bool(Anchor)>& is_met) const {
    std::vector<State> pending{states.begin(), states.end()};
    const auto reach = [&](std::size_t at) {
      if (states.insert({at, 0}).second) pending.emplace_back(at, 0);
    };
    while (!pending.empty()) {
      const std::size_t at = pending.back().first;
      pending.pop_back();
      const Instruction& instruction = program_.code[at];
      const Op op = instruction.op;
      if (op == Op::Fork || op == Op::Jump) reach(at + static_cast<std::size_t>(instruction.operand));
      if (op == Op::Fork || op == Op::Run || op == Op::Longest || op == Op::LongestEnd || op == Op::Save ||
          (op == Op::Anchor && is_met(instruction.anchor)))
        reach(at + 1);
    }
    return states;
  }

  /// Advances `states` over `byte`, and tells whether FileCheck then sees a match under way.
  bool take(States& states, char byte) const {
    const auto fold = [&](char c) { return program_.ignore_case ? to_lower(c) : c; };
    bool is_busy = false;
    for (const auto& [at, taken] : std::exchange(states, {})) {
      const Instruction& instruction = program_.code[at];
      if (instruction.op == Op::Text && fold(instruction.text[taken]) == fold(byte)) {
        states.insert(taken + 1 == instruction.text.size() ? State{at + 1, 0} : State{at, taken + 1});
      } else if (instruction.bytes != nullptr && (*instruction.bytes)[byte_of(byte)]) {
        states.insert({instruction.op == Op::Run ? at : at + 1, 0});
      } else {
        continue;
      }
      if (!ends_alternatives(instruction) || !fresh_.contains({at + static_cast<std::size_t>(instruction.operand), 0}))
        is_busy = true;
    }
    return is_busy;
  }

  const Program& program_;
  States fresh_;
};

}  // namespace

Offset late_start(const Program& program, std::string_view input, Span range, Offset leftmost) {
  if (std::ranges::none_of(program.code, ends_alternatives)) return leftmost;
  const std::string_view text = slice(input, range);
  // Partial matches that start before `leftmost` and later fail also count as under way, so the simulation starts at
  // the earliest place where one could begin.
  const std::size_t from = program.spans_lines ? 0 : text.substr(0, leftmost - range.begin).rfind('\n') + 1;
  return std::max(leftmost, range.begin + Sweeper{program}.last_idle(text, from));
}

}  // namespace semantics::search
