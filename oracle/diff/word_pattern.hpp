// A pattern cut into words, so that it can be compared with a line that it does not match.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "outputs/tokens.hpp"
#include "semantics/directive.hpp"

namespace oracle {

using outputs::tokens_of;

/// For each piece of a pattern, the text that it must have, if that is known.
using PieceTexts = std::vector<std::optional<std::string>>;

/// `uses` has one entry for each use in the pattern.
[[nodiscard]] PieceTexts by_piece(const semantics::Pattern& pattern, std::span<const std::optional<std::string>> uses);

/// The smallest part of a pattern. `%[[X]], 1` has five atoms, of which the first two form one word.
struct Atom {
  enum class Kind : std::uint8_t {
    Literal,  ///< A token of literal text, or the part of one that touches a regex or a variable.
    Known,    ///< A variable whose value is known, or a regex that matches only one text.
    Hole,     ///< A variable whose value is not known, or a regex that stands for part of a word.
    Wild,     ///< A regex that can match blanks or nothing but a position, such as `{{.*}}` or `{{$}}`.
    Gap,      ///< The unchecked text between a directive and its SAME.
  };
  Kind kind = Kind::Literal;
  bool starts_word = true;
  std::size_t part = 0;  ///< Which directive of the WordPattern it comes from.
  const semantics::Piece* piece = nullptr;
  const semantics::Regex* regex = nullptr;  ///< What a Hole or a Wild matches. Null stands for any one word.
  std::string text;                         ///< What a Literal or a Known matches.
  std::string_view written;                 ///< Its text in the check file. Empty if a flag added it.

  [[nodiscard]] bool is_fixed() const { return kind == Kind::Literal || kind == Kind::Known; }
  [[nodiscard]] bool is_variable() const {
    return piece != nullptr &&
           (piece->defines || piece->is_use() || piece->kind == semantics::Piece::Kind::Backreference);
  }
};

/// The atoms of one directive, or of a directive and its SAMEs.
struct WordPattern {
  WordPattern() = default;
  WordPattern(const semantics::Pattern& pattern, const PieceTexts& texts) { add({.pattern = pattern}, texts); }

  /// `wildcards` may give, for each piece, the regex that a use stands for if it has no text.
  void add(const semantics::Directive& directive, const PieceTexts& texts,
           std::span<const semantics::Regex* const> wildcards = {});

  /// One past the last atom of the word that starts at `first`.
  [[nodiscard]] std::size_t word_end(std::size_t first) const;
  /// Made-up text that the pattern matches.
  [[nodiscard]] std::string sample() const;
  /// The pattern as it is written, with the known values filled in.
  [[nodiscard]] std::string shown() const;

  /// A regex that matches what the pattern does, but for its back-references.
  [[nodiscard]] std::string regex() const;

  std::vector<Atom> atoms;
  std::size_t parts = 0;
  bool ignore_case = false;
  bool has_trimmed_values = false;  ///< No variable ends in a blank.
  bool has_single_values = false;   ///< As in Values.
};

/// Made-up text that `atom` matches, to be put after `before`.
[[nodiscard]] std::string sample_of(const Atom& atom, std::string_view before);

/// A made-up value for a variable. Where the regex allows, it has the variable's `name` or else its `number`, so that
/// two variables get two values.
[[nodiscard]] std::string value_for(const Atom& atom, std::string_view name, std::size_t number);

/// An atom as a reader should see it: a known value, or else what the check file has.
[[nodiscard]] std::string_view shown_text(const Atom& atom);

}  // namespace oracle
