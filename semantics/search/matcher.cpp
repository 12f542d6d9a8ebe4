#include "semantics/search/matcher.hpp"

#include <algorithm>

#include "semantics/find.hpp"
#include "semantics/search/late_start.hpp"

namespace semantics {
namespace {

using search::Instruction;
using search::Program;

std::size_t find_text(std::string_view text, std::string_view needle, std::size_t from, bool ignore_case) {
  return ignore_case ? find_ignoring_case(text, needle, from) : find(text, needle, from);
}

bool lacks_needed_byte(const RegexNode& node, std::string_view text) {
  using Kind = RegexNode::Kind;
  if (node.kind == Kind::Byte) return std::ranges::none_of(text, [&](char c) { return node.bytes[byte_of(c)]; });
  if (node.kind == Kind::Alternatives || (node.kind == Kind::Repeat && node.min == 0)) return false;
  return std::ranges::any_of(node.children, [&](const RegexNode& child) { return lacks_needed_byte(child, text); });
}

/// Whether a very long program needs a byte that `text` lacks. Running it can cost its whole length for each byte of
/// text, so this test is worth doing first.
bool is_hopeless(const Program& program, const Pattern& pattern, std::string_view text) {
  constexpr std::size_t long_program = 2000;
  return program.code.size() > long_program && std::ranges::any_of(pattern.pieces, [&](const Piece& piece) {
           return piece.kind == Piece::Kind::Regex && lacks_needed_byte(piece.regex->tree, text);
         });
}

/// Lists, in rising order, the positions where a match could start.
class Starts {
 public:
  Starts(const Program& program, std::string_view text)
      : program_(program),
        text_(text),
        opening_(*std::ranges::find_if(program.code, [](const auto& at) { return at.op != Instruction::Op::Save; })) {}

  /// The first at or after `from`, or npos.
  std::size_t next(std::size_t from) {
    while (from <= text_.size()) {
      if (!program_.needle.empty() && (needle_at_ == npos || needle_at_ < from)) {
        needle_at_ = find_text(text_, program_.needle, from, program_.ignore_case);
        if (needle_at_ == npos || program_.opens_with_needle) return needle_at_;
        // Lines without the needle are skipped whole.
        if (!program_.spans_lines) from = line_start(from, needle_at_);
        if (!program_.spans_lines && ++lines_tried_ > lines_tried_at_once) {
          from = line_with_other_texts(from);
          if (from > needle_at_) continue;
        }
      }
      const std::size_t last = std::min(needle_at_, text_.size());
      for (; from <= last; ++from) {
        if (may_open(from)) return from;
      }
    }
    return npos;
  }

 private:
  /// Most searches end within so many lines. After that, the needle is evidently on every line of its kind.
  static constexpr std::size_t lines_tried_at_once = 4;

  [[nodiscard]] std::size_t line_start(std::size_t from, std::size_t at) const {
    return from + (text_.substr(from, at - from).rfind('\n') + 1);
  }

  /// Skips the lines that lack another literal or value of the pattern. Returns npos if all do.
  [[nodiscard]] std::size_t line_with_other_texts(std::size_t from) const {
    for (const std::string_view other : program_.texts) {
      const std::size_t at = find_text(text_, other, from, program_.ignore_case);
      if (at == npos) return npos;
      from = line_start(from, at);
    }
    return from;
  }

  [[nodiscard]] bool may_open(std::size_t at) const {
    if (opening_.op == Instruction::Op::Byte) return at < text_.size() && (*opening_.bytes)[byte_of(text_[at])];
    if (opening_.op != Instruction::Op::Text) return true;
    return at < text_.size() && to_lower(text_[at]) == to_lower(opening_.text.front());
  }

  const Program& program_;
  std::string_view text_;
  const Instruction& opening_;
  std::size_t needle_at_ = npos;
  std::size_t lines_tried_ = 0;
};

}  // namespace

const Match* Matcher::first(const Pattern& pattern, std::span<const Operand> operands, Span range) {
  const std::string_view text = input_.substr(0, range.end.value());
  if (pattern.fixed) {
    const std::string_view needle = pattern.pieces.front().text;
    const std::size_t at = find_text(text, needle, range.begin.value(), pattern.ignore_case);
    if (at == npos) return nullptr;
    read_match(pattern, at, at + needle.size(), match_);
    return &match_;
  }

  const Program* program = linker_.link(pattern, operands);
  if (program == nullptr || is_hopeless(*program, pattern, slice(input_, range))) return nullptr;
  machine_.load(*program, range, search::Edges::Known);
  Starts starts{*program, text};
  for (std::size_t start = starts.next(range.begin.value()); start != npos; start = starts.next(start + 1)) {
    machine_.forget_if_behind(start);
    if (!longest_at(pattern, start, range)) continue;
    const Offset late = search::late_start(*program, input_, range, Offset{start});
    if (late != Offset{start} && !program->backtracks) {
      machine_.forget(late.value());
      longest_at(pattern, late.value(), range);
    }
    return &match_;
  }
  return nullptr;
}

bool Matcher::longest_at(const Pattern& pattern, std::size_t start, Span range) {
  bool found = false;
  machine_.start_at(start);
  while (const auto ending = machine_.next_ending()) {
    // Paths come in order of preference, so the first to reach an end has FileCheck's split of the captures.
    if (!found || ending->position > match_.span.end.value()) read_match(pattern, start, ending->position, match_);
    found = true;
    if (match_.span.end == range.end) break;
  }
  return found;
}

void Matcher::each(const Pattern& pattern, std::span<const Operand> operands, Sweep& sweep,
                   const std::function<void(const Occurrence&)>& visit) {
  const Program* program = linker_.link(pattern, operands, sweep.tracked);
  if (program == nullptr || sweep.window.end < sweep.window.begin ||
      is_hopeless(*program, pattern, slice(input_, sweep.window)))
    return;
  machine_.load(*program, sweep.window, search::Edges::Open);
  std::string_view text = input_.substr(0, sweep.window.end.value());
  if (!program->spans_lines) text = text.substr(0, text.find('\n', sweep.last_start.value()));
  const bool share = !sweep.every_start && !pattern.looks_behind() && !program->refuses_empty;

  Occurrence occurrence;
  const auto sweep_from = [&](std::size_t start) {
    machine_.start_at(start);
    while (const auto ending = machine_.next_ending()) {
      read_match(pattern, start, ending->position, occurrence.match);
      occurrence.contexts = ending->contexts;
      occurrence.tracked.clear();
      for (const std::size_t piece : sweep.tracked) occurrence.tracked.push_back(machine_.piece(piece));
      visit(occurrence);
    }
  };

  // The starts on one line are tried from right to left with a shared memo, so each end is reported only for its latest
  // start. A very long line is taken in batches of growing size, so that the visitor can stop the sweep early.
  std::size_t most_sharing = 256;
  Starts starts{*program, text};
  std::vector<std::size_t> batch;
  for (std::size_t start = starts.next(sweep.window.begin.value()); start <= sweep.last_start.value();) {
    batch.assign({start});
    start = starts.next(start + 1);
    while (share && start <= sweep.last_start.value() && batch.size() < most_sharing &&
           text.substr(batch.back(), start - batch.back()).find('\n') == npos) {
      batch.push_back(start);
      start = starts.next(start + 1);
    }
    if (batch.size() == most_sharing) most_sharing *= 2;
    machine_.forget(batch.front());
    std::ranges::for_each(batch | std::views::reverse, sweep_from);
  }
}

void Matcher::read_match(const Pattern& pattern, std::size_t start, std::size_t end, Match& match) const {
  match.span = {Offset{pattern.empty_line ? end : start}, Offset{end}};
  match.captures.clear();
  for (std::size_t index = 0; index < pattern.pieces.size(); ++index) {
    if (pattern.pieces[index].defines) match.captures.push_back(machine_.piece(index));
  }
}

}  // namespace semantics
