#include "semantics/search/program.hpp"

#include <algorithm>

namespace semantics::search {
namespace {

using Op = Instruction::Op;
using NodeKind = RegexNode::Kind;

/// Whether `node` can match without consuming a byte or testing an anchor.
bool is_skippable(const RegexNode& node) {
  if (node.kind == NodeKind::Alternatives) return std::ranges::any_of(node.children, is_skippable);
  if (node.kind == NodeKind::Repeat && node.min == 0) return true;
  return node.children.empty() ? node.kind == NodeKind::Sequence : std::ranges::all_of(node.children, is_skippable);
}

/// Whether the last state that FileCheck's engine builds for `node` consumes a byte. Groups and loops end in a state
/// that consumes nothing.
bool ends_in_byte(const RegexNode& node) {
  const bool is_written_out = node.kind == NodeKind::Repeat && node.min > 0 && node.max != RegexNode::unbounded;
  if (node.kind == NodeKind::Sequence || is_written_out)
    return !node.children.empty() && ends_in_byte(node.children.back());
  return node.kind == NodeKind::Byte;
}

class Compiler {
 public:
  Compiler(const Regex& regex, const std::optional<GroupSlots>& slots, Code& code)
      : regex_(regex), slots_(slots), code_(code) {}

  /// Appends the code of `node`. It is `outermost` if it is inside no repetition or alternation. If it is one itself,
  /// it then takes the longest text that lets the rest match.
  void emit(const RegexNode& node, bool outermost) {
    switch (node.kind) {
      case NodeKind::Byte: code_.push_back({.op = Op::Byte, .bytes = &node.bytes}); break;
      case NodeKind::Anchor: code_.push_back({.op = Op::Anchor, .anchor = node.anchor}); break;
      case NodeKind::Sequence:
        for (const RegexNode& child : node.children) emit(child, outermost);
        break;
      case NodeKind::Group: group(node, outermost); break;
      case NodeKind::Backreference: backreference(node.group); break;
      case NodeKind::Alternatives: element(outermost, [&] { alternatives(node); }); break;
      case NodeKind::Repeat: repeat(node, outermost); break;
    }
  }

 private:
  void group(const RegexNode& node, bool outermost) {
    if (slots_) code_.push_back({.op = Op::Save, .operand = slots_->of(slots_->groups_before + node.group)});
    emit(node.children.front(), outermost);
    if (slots_) code_.push_back({.op = Op::Save, .operand = slots_->of(slots_->groups_before + node.group) + 1});
  }

  void backreference(std::size_t number) {
    if (!slots_) return code_.push_back({.op = Op::Run, .bytes = &regex_.alphabet});
    const Instruction again{.op = Op::Repeat, .operand = slots_->of(number)};
    const RegexNode* anchored = number < slots_->anchored.size() ? slots_->anchored[number] : nullptr;
    if (anchored == nullptr) return code_.push_back(again);
    // The repeated text must also meet the group's anchors. So the code matches it as text, rewinds, and requires the
    // group's regex to match the same span. The unused slots of group 0 hold that span.
    const std::int32_t spare = slots_->of(0);
    code_.insert(code_.end(), {{.op = Op::Save, .operand = spare},
                               again,
                               {.op = Op::Save, .operand = spare + 1},
                               {.op = Op::Rewind, .operand = spare}});
    Compiler{regex_, std::nullopt, code_}.emit(*anchored, false);
    code_.push_back({.op = Op::Arrive, .operand = spare + 1});
  }

  void alternatives(const RegexNode& node) {
    const std::size_t first = code_.size();
    std::vector<std::size_t> exits;
    for (std::size_t branch = 0; branch + 1 < node.children.size(); ++branch) {
      const std::size_t fork = placeholder(Op::Fork);
      emit(node.children[branch], false);
      exits.push_back(placeholder(Op::Jump));
      land(fork);
    }
    emit(node.children.back(), false);
    for (const std::size_t exit : exits) land(exit);
    if (ends_in_byte(node.children.back()) && is_skippable(node))
      code_.back().operand = -static_cast<std::int32_t>(code_.size() - 1 - first);
  }

  /// FileCheck expands counted repetitions, and each copy takes its longest text in turn: `x{2,4}` becomes `xx?x?x`,
  /// and `x{0,3}` becomes `(x{1,3})?`.
  void repeat(const RegexNode& node, bool outermost) {
    const RegexNode& body = node.children.front();
    if (node.max == 0) return;
    if (node.min == 0 && node.max == RegexNode::unbounded && body.kind == NodeKind::Byte) {
      code_.push_back({.op = Op::Run, .bytes = &body.bytes});
    } else if (node.min == 0) {
      optional(outermost, [&] { at_least_once(body, 1, node.max, false); });
    } else {
      at_least_once(body, node.min, node.max, outermost);
    }
  }

  void at_least_once(const RegexNode& body, std::size_t min, std::size_t max, bool outermost) {
    for (std::size_t copy = 1; copy < min; ++copy) emit(body, outermost);
    if (max != RegexNode::unbounded) {
      for (std::size_t copy = min; copy < max; ++copy) optional(outermost, [&] { emit(body, false); });
      emit(body, outermost);
    } else if (body.kind == NodeKind::Byte) {
      emit(body, outermost);
      code_.push_back({.op = Op::Run, .bytes = &body.bytes});
    } else {
      element(outermost, [&] {
        const std::size_t again = code_.size();
        emit(body, false);
        code_.push_back({.op = Op::Fork, .operand = 2});
        code_.push_back({.op = Op::Jump, .operand = -static_cast<std::int32_t>(code_.size() - again)});
      });
    }
  }

  template <class Body>
  void optional(bool outermost, Body body) {
    element(outermost, [&] {
      const std::size_t fork = placeholder(Op::Fork);
      body();
      land(fork);
    });
  }

  template <class Body>
  void element(bool outermost, Body body) {
    if (outermost) code_.push_back({.op = Op::Longest});
    body();
    if (outermost) code_.push_back({.op = Op::LongestEnd});
  }

  std::size_t placeholder(Op op) {
    code_.push_back({.op = op});
    return code_.size() - 1;
  }

  void land(std::size_t jump) { code_[jump].operand = static_cast<std::int32_t>(code_.size() - jump); }

  const Regex& regex_;
  const std::optional<GroupSlots>& slots_;
  Code& code_;
};

}  // namespace

void compile(const Regex& regex, const std::optional<GroupSlots>& slots, Code& code) {
  Compiler{regex, slots, code}.emit(regex.tree, true);
}

}  // namespace semantics::search
