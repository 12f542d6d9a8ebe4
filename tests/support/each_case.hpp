#pragma once

#include <doctest/doctest.h>

#include <cstdlib>

#include "semantics/printable.hpp"
#include "tests/support/sample.hpp"
#include "theorems/random/generator.hpp"

namespace tests {

/// `usual`, times WHYCHECK_TEST_SCALE if that is set.
inline std::uint32_t scaled(std::uint32_t usual) {
  const char* scale = std::getenv("WHYCHECK_TEST_SCALE");
  return scale == nullptr ? usual : usual * static_cast<std::uint32_t>(std::stoul(scale));
}

/// Most of the language, in cases that are small enough for brute force.
inline theorems::Vocabulary small_vocabulary(theorems::Random& random) {
  theorems::Vocabulary words{.suffixes = {"", "-NEXT", "-NEXT", "-SAME", "-SAME", "-EMPTY", "-DAG", "-DAG", "-DAG",
                                          "-NOT", "-NOT", "-LABEL", "-LABEL", "-COUNT-2"},
                             .input_words = {"a", "a", "a", "b", "b", "b", " ", "\n", "\n"},
                             .directives = {2, 5},
                             .most_pieces = 2 + random.below(2),
                             .input_length = {5, 14},
                             .implicit_nots = {"ab", "b", "{{^}}a"},
                             .switch_odds = 14,
                             .defines_before_use = true};
  words.piece_families.resize(3, words.piece_families.front());
  words.piece_families.push_back({"{{.*}}", "{{a*}}", "{{[ab]+}}", "{{a|ab}}", "{{b?}}", "{{.}}", "{{[[:space:]]}}"});
  words.piece_families.push_back({"{{^}}", "{{$}}", "{{[[:<:]]}}", "{{[[:>:]]}}", "{{^a|b$}}"});
  words.piece_families.push_back({"[[V:.]]", "[[V:[ab]+]]", "[[W:.*]]", "[[V]]", "[[V]]", "[[W]]"});
  if (random.one_in(4)) {
    words.piece_families.insert(words.piece_families.end(), 6,
                                {"[[#N:]]", "[[#M:]]", "[[#N+1]]", "[[#N-1]]", "[[#N+M]]", "[[#N:N+1]]", "[[#]]"});
    words.input_words.insert(words.input_words.end(), {"0", "1", "1", "2"});
  }
  if (random.one_in(8)) words.input_words.insert(words.input_words.end(), {"\r", "A"});
  return words;
}

/// Calls `check` on each well-formed case. A failure prints the seed and both files.
template <class Check>
void for_random_cases(std::uint32_t count, Check check) {
  for (std::uint32_t seed = 0; seed < scaled(count); ++seed) {
    theorems::Random random{seed};
    const theorems::RandomCase made = random_case(small_vocabulary(random), random);
    const Sample sample{made.checks(), made.input, made.options};
    if (sample.parsed.refusal) continue;
    std::string flags;
    for (const std::string& flag : made.flags()) flags += " " + flag;
    INFO("seed ", seed, flags, "\n", made.checks(), "input: ", semantics::printable(made.input));
    check(sample);
  }
}

}  // namespace tests
