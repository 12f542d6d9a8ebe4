// Definition 12.4.1: a pattern is a row of pieces. Every view in it points into the check file.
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
  bool defines = false;          ///< What it matches becomes the value of `variable`.
  bool wrapped = false;          ///< FileCheck puts it in parentheses, which shifts the numbers of later groups.
  bool after_brace = false;      ///< A use whose value breaks the whole pattern if it starts with a digit.
  std::uint32_t definition = 0;  ///< Backreference: the index of the piece that it repeats.
  VariableId variable;
  std::string_view text;                   ///< For a use, what is written between the brackets.
  const Regex* regex = nullptr;            ///< For a numeric piece, any number in its format.
  const Expression* expression = nullptr;  ///< Set in every numeric piece.

  [[nodiscard]] bool is_use() const { return kind == Kind::StringUse || kind == Kind::NumericUse; }
  /// The value that a definition binds when it matches `matched`.
  [[nodiscard]] std::string value_of(std::string_view matched) const {
    return expression != nullptr ? expression->format.read(matched) : std::string{matched};
  }
  /// Whether `value` can stand for this use at all.
  [[nodiscard]] bool accepts(std::string_view value) const {
    return !after_brace || value.empty() || !is_digit(value.front());
  }
};

struct Pattern {
  std::span<const Piece> pieces;
  bool ignore_case = false;
  bool fixed = false;        ///< One literal piece, which FileCheck searches for without its regex engine.
  bool empty_line = false;   ///< CHECK-EMPTY: the match is the position after the LF that the pieces match.
  bool unmatchable = false;  ///< Its pieces are valid alone but not when joined.

  [[nodiscard]] bool has_use() const;
  [[nodiscard]] bool has_definition() const;
  [[nodiscard]] bool defines(VariableId variable) const;
  [[nodiscard]] bool has_anchor() const;
  /// Whether a count or a same-line use makes copies of an anchor, which FileCheck does not always let hold.
  [[nodiscard]] bool copies_anchor() const;
  /// Whether the start of the search range can decide a match.
  [[nodiscard]] bool looks_behind() const;
  [[nodiscard]] bool has_written_backreference() const;
  /// Such a pattern never matches the empty string, because FileCheck takes an empty regex as invalid.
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
