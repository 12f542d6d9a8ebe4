// The instructions that a pattern is searched with, and the translation of one regex into them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/regex/regex.hpp"
#include "semantics/search/anchor_budget.hpp"

namespace semantics::search {

/// Whether `anchor` holds between two bytes. Callers pass LF for a byte outside the search range.
constexpr bool holds(Anchor anchor, char before, char after) {
  switch (anchor) {
    case Anchor::LineStart: return before == '\n';
    case Anchor::LineEnd: return after == '\n';
    case Anchor::WordStart: return !is_word(before) && is_word(after);
    default: return is_word(before) && !is_word(after);
  }
}

struct Instruction {
  enum class Op : std::uint8_t {
    Text,  ///< Consume `text`.
    /// Consume one of `bytes`. A nonzero `operand` marks the last byte of alternatives that can be skipped, and is the
    /// distance to their start; see late_start.hpp.
    Byte,
    Run,         ///< Consume any number of `bytes`, trying the most first.
    OneOf,       ///< Consume any of `choices`.
    Fork,        ///< Go on; failing that, jump by `operand`.
    Jump,        ///< Jump by `operand`.
    Anchor,      ///< Test the position.
    Longest,     ///< Find every path to the next LongestEnd, then continue them, longest first.
    LongestEnd,  ///< See Longest.
    Save,        ///< Store the position in slot `operand`.
    Repeat,      ///< Consume the text between slot `operand` and the next slot again.
    Rewind,      ///< Go back to the position in slot `operand`.
    Arrive,      ///< Fail unless the position equals slot `operand`.
    Accept,
  };

  Op op = Op::Accept;
  Anchor anchor = Anchor::LineStart;
  std::int16_t follower = -1;  ///< For Run: the byte that must come next, or -1 if that is not known.
  std::int32_t operand = 0;
  const ByteSet* bytes = nullptr;
  const std::vector<std::string>* choices = nullptr;
  std::string_view text;
};

/// Jumps are relative, so code can be copied anywhere.
using Code = std::vector<Instruction>;

/// Where a regex's groups are stored, in a pattern with written back-references.
struct GroupSlots {
  std::size_t first_slot = 0;              ///< Where group 0's two slots start. Later groups follow in pairs.
  std::size_t groups_before = 0;           ///< How many groups the earlier pieces of the pattern have.
  std::vector<const RegexNode*> anchored;  ///< Indexed by group number: the group if it has an anchor, or null.

  [[nodiscard]] std::int32_t of(std::size_t group) const { return static_cast<std::int32_t>(first_slot + (2 * group)); }
};

/// Appends the code of `regex`. Without `slots`, groups are ignored and a back-reference matches any text.
void compile(const Regex& regex, const std::optional<GroupSlots>& slots, Code& code);

/// A whole pattern, with its values filled in. Piece n starts at slot 2n and ends at slot 2n + 1.
struct Program {
  Code code;
  std::size_t slots = 0;
  /// Slots whose contents are part of the memoised state. Two paths that reach one instruction at one position are both
  /// explored if they differ in these.
  std::vector<std::size_t> tracked_slots;
  /// The longest text that every match contains, literals and values together. It is used to skip lines quickly.
  std::string needle;
  bool opens_with_needle = false;
  std::vector<std::string_view> texts;  ///< Each literal and value that every match contains.
  std::optional<AnchorBudget> budget;
  bool ignore_case = false;
  /// The pattern has a back-reference, so FileCheck splits the captures by the first path that backtracking finds, and
  /// not by making each element longest.
  bool backtracks = false;
  bool chains_word_edges = false;  ///< In a large pattern, a word edge can hold right after another.
  bool spans_lines = false;
  bool refuses_empty = false;
};

}  // namespace semantics::search
