// Definition 12.4.1: a pattern is a sequence of pieces. `add [[X:r.]], [[Y]]` has four: a literal, a definition, a
// literal and a use. Its string views point into text that the CheckFile owns.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/number.hpp"
#include "semantics/regex/regex.hpp"
#include "semantics/text.hpp"

namespace semantics {

struct Piece {
  enum class Kind : std::uint8_t {
    Literal,        ///< `text` as it stands.
    Regex,          ///< `{{regex}}`, or the body of a definition.
    StringUse,      ///< `[[V]]`, with the value stored by an earlier directive.
    NumericUse,     ///< `[[#expression]]`.
    Backreference,  ///< `[[V]]` after `[[V:regex]]` in the same pattern.
  };

  Kind kind = Kind::Literal;
  bool defines = false;  ///< What it matches becomes the value of `variable`.
  bool wrapped = false;  ///< FileCheck puts it in parentheses, which shifts the numbers of later groups.
  /// A use right after a regex that ends in `{`. A value that starts with a digit would read as a repetition count, and
  /// make FileCheck's regex invalid.
  bool after_brace = false;
  std::uint32_t definition = 0;  ///< Backreference: the index of the piece that it repeats.
  VariableId variable;
  std::string_view text;                   ///< For a use, what is written between the brackets.
  const Regex* regex = nullptr;            ///< For a numeric piece, the regex of any number in its format.
  const Expression* expression = nullptr;  ///< Set in every numeric piece.

  [[nodiscard]] bool is_use() const { return kind == Kind::StringUse || kind == Kind::NumericUse; }
  /// The value that a definition binds when it matches `matched`.
  [[nodiscard]] std::string value_of(std::string_view matched) const {
    return expression != nullptr ? expression->format.read(matched) : std::string{matched};
  }
  /// False if substituting `value` for this use makes the pattern invalid; see `after_brace`.
  [[nodiscard]] bool accepts(std::string_view value) const {
    return !after_brace || value.empty() || !is_digit(value.front());
  }
};

struct Pattern {
  std::span<const Piece> pieces;
  bool ignore_case = false;
  bool fixed = false;        ///< One literal piece, which FileCheck searches for without its regex engine.
  bool empty_line = false;   ///< CHECK-EMPTY: the match is the position after the LF that the pieces match.
  bool unmatchable = false;  ///< The regex that FileCheck joins from the pieces is invalid, so it never matches.

  [[nodiscard]] bool has_use() const;
  [[nodiscard]] bool has_definition() const;
  [[nodiscard]] bool defines(VariableId variable) const;
  [[nodiscard]] bool has_anchor() const;
  /// Whether a repetition count or a back-reference duplicates an anchor, as in `(^){2}`. FileCheck does not always let
  /// the copies hold; see search/anchor_budget.hpp.
  [[nodiscard]] bool copies_anchor() const;
  /// Whether it has a `^` or a word edge, so that a match can depend on where the search range starts.
  [[nodiscard]] bool looks_behind() const;
  /// Whether a regex in it has `\1` to `\9`. A same-line `[[V]]` does not count.
  [[nodiscard]] bool has_written_backreference() const;
  /// Whether the pattern is only uses, like `[[A]][[B]]`. If all their values are empty it never matches, because
  /// FileCheck takes an empty regex as invalid.
  [[nodiscard]] bool is_only_uses() const;
  /// False only if no match can be empty.
  [[nodiscard]] bool may_be_empty() const;

  /// The text that FileCheck hands to its search, before it inserts values.
  [[nodiscard]] std::string source() const;
};

/// The variables whose stored values `piece` reads.
[[nodiscard]] std::vector<VariableId> variables_read(const Piece& piece);

/// Whether `reader` uses the stored value of a variable that `writer` defines.
[[nodiscard]] bool feeds(const Pattern& writer, const Pattern& reader);

/// Where a pattern matched, and where each of its definitions did, in the order written.
struct Match {
  Span span;
  std::vector<Span> captures;

  bool operator==(const Match&) const = default;
};

/// Stores what the definitions of `pattern` matched.
void bind_captures(const Pattern& pattern, const Match& match, std::string_view input, Bindings& bindings);

}  // namespace semantics
