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

/// An edge of the search range is given as LF.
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
    Text,        ///< Consume `text`.
    Byte,        ///< Consume one of `bytes`. With an `operand`, it ends the alternatives that start there; see
                 ///< late_start.hpp.
    Run,         ///< Consume any number of `bytes`, trying the most first.
    OneOf,       ///< Consume any of `choices`.
    Fork,        ///< Go on; failing that, jump by `operand`.
    Jump,        ///< Jump by `operand`.
    Anchor,      ///< Test the position.
    Longest,     ///< Find every way to the next LongestEnd, then go on from the farthest first.
    LongestEnd,  ///< See Longest.
    Save,        ///< Store the position in slot `operand`.
    Repeat,      ///< Consume the text between slot `operand` and the next slot again.
    Rewind,      ///< Go back to the position in slot `operand`.
    Arrive,      ///< Require the position in slot `operand`.
    Accept,
  };

  Op op = Op::Accept;
  Anchor anchor = Anchor::LineStart;
  std::int16_t follower = -1;  ///< Run: the byte that must come next, if only one can.
  std::int32_t operand = 0;
  const ByteSet* bytes = nullptr;
  const std::vector<std::string>* choices = nullptr;
  std::string_view text;
};

/// Jumps are relative, so code can be copied anywhere.
using Code = std::vector<Instruction>;

/// Where a regex's groups are stored, in a pattern with written back-references.
struct GroupSlots {
  std::size_t first_slot = 0;              ///< Of group 0 of the whole pattern.
  std::size_t groups_before = 0;           ///< In earlier pieces.
  std::vector<const RegexNode*> anchored;  ///< By number, each group that holds an anchor, and else null.

  [[nodiscard]] std::int32_t of(std::size_t group) const { return static_cast<std::int32_t>(first_slot + (2 * group)); }
};

/// Appends the code of `regex`. Without `slots`, groups are ignored and a back-reference matches any text.
void compile(const Regex& regex, const std::optional<GroupSlots>& slots, Code& code);

/// A whole pattern, with its values filled in. Piece n starts at slot 2n and ends at slot 2n + 1.
struct Program {
  Code code;
  std::size_t slots = 0;
  /// Two paths that meet at one instruction and position still differ if they differ in these slots.
  std::vector<std::size_t> tracked_slots;
  std::string_view needle;  ///< The longest text that every match holds.
  std::optional<AnchorBudget> budget;
  bool ignore_case = false;
  bool backtracks = false;  ///< With a back-reference, FileCheck splits a match by the first way, not the longest.
  bool chains_word_edges = false;  ///< In a large pattern, a word edge can hold right after another.
  bool spans_lines = false;
  bool refuses_empty = false;
};

}  // namespace semantics::search
