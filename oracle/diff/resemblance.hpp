// How much a line resembles a pattern, judged quickly by the words that they share in order. An opcode or a symbol
// counts for more than an operand, and punctuation for nothing.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>

#include "oracle/diff/costs.hpp"
#include "oracle/diff/word_pattern.hpp"

namespace oracle {

struct Word {
  std::string_view text;
  std::size_t hash = 0;  ///< Of the text in lower case.
  /// The hash of the variable name that LLVM's scripts would give it, as `RET_ADDR` for `%ret.addr`. 0 for a number.
  std::size_t name = 0;
  Weight weight = weight::word;
};

struct LineWords {
  explicit LineWords(std::string_view line);

  [[nodiscard]] bool has(std::size_t hash) const { return std::ranges::count(words, hash, &Word::hash) > 0; }

  std::unique_ptr<std::string> as_it_looks;  ///< Holds the words of a line that has invisible characters.
  std::vector<Word> words;
  Weight weight = 0;
  std::size_t opcode = 0;  ///< The hash of its opcode, or of its label.
};

/// A word of a pattern. If it has a regex or a variable, `text` is what precedes that, and `suffix` what follows.
struct PatternWord : Word {
  std::optional<Atom> hole;
  std::string_view suffix;
  bool is_simple = false;  ///< Its only hole is one variable, whose value can therefore be read off a line's word.
  char sigil = 0;          ///< The sigil that each word that it matches starts with, if any.

  /// What the variable of a simple word stands for in `word`, which it must fit.
  [[nodiscard]] std::string_view value_in(std::string_view word) const {
    return word.substr(text.size(), word.size() - text.size() - suffix.size());
  }
};

struct PatternWords {
  /// `name_of` gives the name of a definition's variable, or nothing if the name says nothing about the value.
  explicit PatternWords(const WordPattern& pattern,
                        const std::function<std::string_view(const semantics::Piece&)>& name_of = {});

  std::unique_ptr<std::string> texts;  ///< Holds the words.
  std::vector<PatternWord> words;
  Weight weight = 0;
  std::size_t opcode = 0;
};

/// For each word of a pattern, the text that its variable must have, if that is known. It may be empty.
using KnownValues = std::span<const std::optional<std::string>>;

/// From 0 for nothing in common, to `likeness::full`. If `partners` is given, it gets for each word of the pattern the
/// word of the line that it fits, or null.
[[nodiscard]] Permille resemblance(const PatternWords& pattern, const LineWords& line, KnownValues values = {},
                                   std::vector<const Word*>* partners = nullptr);

/// Whether the line's word could be a match of the pattern's.
[[nodiscard]] bool fits(const PatternWord& word, const Word& other);

/// Whether the line has the pattern's opcode, or a longer or shorter form of it, as `store` is of `store_nd`.
[[nodiscard]] bool has_opcode(const PatternWords& row, const LineWords& line);

[[nodiscard]] std::size_t name_hash(std::string_view word);

}  // namespace oracle
