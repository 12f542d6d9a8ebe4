#include "semantics/search/linker.hpp"

#include <algorithm>

#include "semantics/engine_size.hpp"
#include "semantics/limits.hpp"

namespace semantics::search {
namespace {

using Op = Instruction::Op;

bool holds_newline(std::string_view text) { return text.find('\n') != std::string_view::npos; }

/// Appends an entry to `anchored` for each group in `node`, in the order of their numbers: the group if it contains an
/// anchor, or else null. Returns whether `node` contains an anchor.
bool list_groups(const RegexNode& node, bool is_group, std::vector<const RegexNode*>& anchored) {
  const std::size_t number = anchored.size();
  if (is_group) anchored.push_back(nullptr);
  bool has_anchor = node.kind == RegexNode::Kind::Anchor;
  for (const RegexNode& child : node.children)
    has_anchor = list_groups(child, child.kind == RegexNode::Kind::Group, anchored) || has_anchor;
  if (is_group && has_anchor) anchored[number] = &node;
  return has_anchor;
}

std::vector<const RegexNode*> anchored_groups(const Pattern& pattern) {
  std::vector<const RegexNode*> anchored{nullptr};
  for (const Piece& piece : pattern.pieces) {
    const bool is_regex = piece.kind == Piece::Kind::Regex;
    if (piece.wrapped) anchored.push_back(is_regex && piece.regex->has_anchor ? &piece.regex->tree : nullptr);
    if (is_regex) list_groups(piece.regex->tree, piece.regex->tree.kind == RegexNode::Kind::Group, anchored);
  }
  return anchored;
}

std::size_t bytes_in(std::span<const Operand> operands) {
  std::size_t bytes = 0;
  for (const Operand& operand : operands) {
    const auto* value = std::get_if<std::string_view>(&operand);
    bytes += value != nullptr ? value->size() : 1;
  }
  return bytes;
}

}  // namespace

const Program* Linker::link(const Pattern& pattern, std::span<const Operand> operands,
                            std::span<const std::size_t> tracked) {
  if (pattern.unmatchable) return nullptr;
  program_.code.clear();
  program_.tracked_slots.clear();
  program_.needle.clear();
  program_.texts.clear();
  run_end_ = std::string::npos;
  program_.slots = 2 * pattern.pieces.size();
  program_.ignore_case = pattern.ignore_case;
  program_.backtracks = pattern.has_written_backreference();
  program_.spans_lines = false;
  program_.refuses_empty = pattern.is_only_uses();
  program_.chains_word_edges = pattern.has_anchor() && !is_small(pattern, bytes_in(operands));
  program_.budget =
      !program_.chains_word_edges && pattern.copies_anchor() ? std::optional{anchor_budget(pattern)} : std::nullopt;
  for (const std::size_t piece : tracked) track_slots(2 * piece);

  std::optional<GroupSlots> groups;
  if (program_.backtracks) groups = GroupSlots{.first_slot = program_.slots, .anchored = anchored_groups(pattern)};
  const Operand* operand = operands.data();
  for (std::size_t index = 0; index < pattern.pieces.size(); ++index) {
    const Piece& piece = pattern.pieces[index];
    const bool saved = piece.defines || std::ranges::find(tracked, index) != tracked.end();
    const auto group = groups && piece.wrapped ? std::optional{groups->of(++groups->groups_before)} : std::nullopt;
    if (saved) add_slot(Op::Save, 2 * index);
    if (group) program_.code.push_back({.op = Op::Save, .operand = *group});

    if (piece.kind == Piece::Kind::Literal) {
      add_text(piece.text);
    } else if (piece.kind == Piece::Kind::Backreference) {
      add_backreference(pattern, index);
    } else if (piece.is_use()) {
      const auto* value = std::get_if<std::string_view>(operand);
      if (value != nullptr && !piece.accepts(*value)) return nullptr;
      if (value != nullptr && holds_newline(*value)) program_.spans_lines = true;
      add_operand(*operand++);
    } else if (groups) {
      compile(*piece.regex, groups, program_.code);
      groups->groups_before += piece.regex->groups;
    } else {
      add_regex(*piece.regex);
    }

    if (group) program_.code.push_back({.op = Op::Save, .operand = *group + 1});
    if (saved) add_slot(Op::Save, (2 * index) + 1);
  }
  if (groups) keep_groups(groups->groups_before);
  program_.code.push_back({.op = Op::Accept});
  note_followers();
  return &program_;
}

/// Reserves slots for the groups of a pattern with `\1` to `\9`, and tracks the slots that those read.
void Linker::keep_groups(std::size_t groups) {
  program_.slots += 2 * (groups + 1);
  program_.spans_lines = true;
  for (const Instruction& instruction : program_.code) {
    if (instruction.op == Op::Repeat || instruction.op == Op::Rewind)
      track_slots(static_cast<std::size_t>(instruction.operand));
  }
}

void Linker::add_text(std::string_view text) {
  if (text.empty()) return;
  if (run_end_ != program_.code.size()) {
    run_.clear();
    is_run_first_ = std::ranges::all_of(program_.code, [](const Instruction& each) { return each.op == Op::Save; });
  }
  program_.code.push_back({.op = Op::Text, .text = text});
  run_end_ = program_.code.size();
  run_ += text;
  program_.texts.push_back(text);
  if (run_.size() <= program_.needle.size()) return;
  program_.needle = run_;
  program_.opens_with_needle = is_run_first_;
}

void Linker::add_regex(const Regex& regex) {
  if (regex.id >= code_by_regex_.size()) code_by_regex_.resize(regex.id + 1);
  Code& code = code_by_regex_[regex.id];
  if (code.empty()) compile(regex, std::nullopt, code);
  program_.code.insert(program_.code.end(), code.begin(), code.end());
  if (regex.alphabet['\n']) program_.spans_lines = true;
}

void Linker::add_operand(const Operand& operand) {
  if (const auto* value = std::get_if<std::string_view>(&operand)) {
    add_text(*value);
  } else if (const auto* choices = std::get_if<const Choices*>(&operand)) {
    program_.code.push_back({.op = Op::OneOf, .choices = *choices});
    if (std::ranges::any_of(**choices, holds_newline)) program_.spans_lines = true;
  } else {
    const std::size_t first = program_.code.size();
    add_regex(*std::get<const Regex*>(operand));
    for (Instruction& instruction : std::span{program_.code}.subspan(first)) {
      if (instruction.op == Op::Anchor) instruction = {.op = Op::Jump, .operand = 1};
    }
  }
}

void Linker::add_backreference(const Pattern& pattern, std::size_t index) {
  const std::size_t definition = pattern.pieces[index].definition;
  const Regex* regex = pattern.pieces[definition].regex;
  program_.backtracks = true;
  track_slots(2 * definition);
  if (regex == nullptr || !regex->has_anchor) {
    add_slot(Op::Repeat, 2 * definition);
    return;
  }
  // The repeated text must also meet the definition's anchors. So the code matches it as text, rewinds, and requires
  // the definition's regex to match the same span.
  track_slots(2 * index);
  add_slot(Op::Save, 2 * index);
  add_slot(Op::Repeat, 2 * definition);
  add_slot(Op::Save, (2 * index) + 1);
  add_slot(Op::Rewind, 2 * index);
  add_regex(*regex);
  add_slot(Op::Arrive, (2 * index) + 1);
}

void Linker::add_slot(Op op, std::size_t slot) {
  program_.code.push_back({.op = op, .operand = static_cast<std::int32_t>(slot)});
}

void Linker::track_slots(std::size_t first_slot) {
  if (std::ranges::find(program_.tracked_slots, first_slot) != program_.tracked_slots.end()) return;
  program_.tracked_slots.insert(program_.tracked_slots.end(), {first_slot, first_slot + 1});
}

/// Records the literal byte that must follow each instruction, so that `.*,` backtracks only to commas.
void Linker::note_followers() {
  std::int16_t follower = -1;
  for (Instruction& instruction : program_.code | std::views::reverse) {
    if (instruction.op == Op::Save) continue;
    instruction.follower = follower;
    const bool is_exact = instruction.op == Op::Text && !(program_.ignore_case && is_letter(instruction.text.front()));
    follower = is_exact ? std::int16_t{byte_of(instruction.text.front())} : std::int16_t{-1};
  }
}

}  // namespace semantics::search
