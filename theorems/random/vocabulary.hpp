// What random cases are made of. There is one generator, in generator.hpp, and each use gives it a vocabulary.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "oracle/features.hpp"
#include "theorems/random/random.hpp"
#include "theorems/random/random_case.hpp"

namespace theorems {

/// A word that is listed twice is drawn twice as often. The defaults have only CHECK, COUNT and literals, over so few
/// letters that directives compete for the same text.
struct Vocabulary {
  using Words = std::vector<std::string>;
  struct Range {
    std::size_t least;
    std::size_t most;
  };

  Words suffixes{"", "-COUNT-2"};
  Words favoured;  ///< Suffixes that every case draws on heavily.
  /// Groups of related pattern pieces. A case draws on the first group and on three random ones, so that related
  /// pieces, such as a definition and its use, often occur together.
  std::vector<Words> piece_families{{"a", "b", "a", "b", "ab"}};
  Words input_words{"a", "a", "a", "b", "b", "b", "\n", "\n"};
  Range directives{2, 4};
  std::size_t most_pieces = 2;
  Range input_length{4, 15};  ///< In words.

  Words implicit_nots;
  Words defines;
  std::size_t switch_odds = 0;  ///< Each on-off flag is set in one case of this many; never, if it is 0.

  bool defines_before_use = false;  ///< Most uses of a variable get a definition above them, and labels get neither.
  bool plants_matches = false;      ///< Half of the inputs are made from the patterns, so that more cases pass.
  bool mistypes = false;            ///< One case in eight has a typing mistake.
};

/// The vocabulary for one theorem: the defaults, plus words that exercise each of `features`.
[[nodiscard]] Vocabulary vocabulary_of(const oracle::Features& features, Vocabulary::Words favoured);

/// Every directive, regex construct, variable, numeric format and flag that bears on the verdict. Its regexes are
/// drawn from `random`, so each case should have a vocabulary of its own.
[[nodiscard]] Vocabulary whole_language(Random& random);

/// The exhaustive part of an experiment covers up to this many directives, and this many bytes of input.
constexpr std::size_t exhaustive_directives = 3;
constexpr std::size_t exhaustive_bytes = 4;

/// Visits each check file whose patterns are `a` or `b`, shortest first, until `visit` returns false.
void each_small_file(const Vocabulary& words, const std::function<bool(const RandomCase&)>& visit);
/// Each input of `a`, `b` and line breaks, shortest first.
[[nodiscard]] std::vector<std::string> small_inputs();

}  // namespace theorems
