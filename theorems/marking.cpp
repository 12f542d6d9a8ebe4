#include "theorems/marking.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "semantics/text.hpp"

namespace theorems {
namespace {

using Words = std::vector<std::string>;

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> list) {
  return std::ranges::count(list, word) > 0;
}

/// In lower case, with `second` as `2`, and without the words that only join others.
Words words_in(std::string_view typed) {
  constexpr std::array<std::string_view, 9> ordinals{"first", "second",  "third",  "fourth", "fifth",
                                                     "sixth", "seventh", "eighth", "ninth"};
  Words words(1);
  for (const char c : typed) {
    if (semantics::is_word(c)) {
      words.back() += semantics::to_lower(c);
    } else {
      words.emplace_back();
    }
  }
  std::erase_if(words, [](const std::string& word) {
    return is_any_of(word, {"", "and", "then", "on", "at", "input", "it", "filecheck", "will", "the"});
  });
  for (std::string& word : words) {
    const auto place = static_cast<std::size_t>(std::ranges::find(ordinals, word) - ordinals.begin());
    if (place < ordinals.size()) word = std::to_string(place + 1);
  }
  return words;
}

bool is_number(const std::string& word) { return std::ranges::all_of(word, semantics::is_digit); }

/// The `t` is what is left of `doesn't`.
bool is_negation(const std::string& word) { return is_any_of(word, {"not", "t", "never", "doesnt", "wont", "cannot"}); }

/// Whether the words hold `choice` in some form, or are just its start.
bool names(const Words& words, const std::string& choice) {
  if (words.size() == 1 && choice.starts_with(words.front())) return true;
  const auto is_form = [&](std::string_view word) {
    return semantics::consume(word, choice) && is_any_of(word, {"", "s", "es", "ed", "ing", "ure"});
  };
  return std::ranges::any_of(words, is_form);
}

Mark mark_choice(const Words& words, const std::string& right, const std::string& wrong, bool is_negated) {
  if (names(words, right) == names(words, wrong)) return Mark::NotUnderstood;
  return names(words, right) != is_negated ? Mark::Right : Mark::Wrong;
}

Mark mark_lines(Words words, const Words& answer) {
  const auto is_line = [](const std::string& word) { return word == "line" || word == "lines"; };
  // Among other words, as in `check 1 matches line 2`, only the numbers after `line` count.
  Words lines;
  bool follows_line = false;
  for (const std::string& word : words) {
    if (follows_line && is_number(word)) lines.push_back(word);
    follows_line = is_line(word) || (follows_line && is_number(word));
  }
  std::erase_if(words, [&](const std::string& word) { return is_line(word) || word == "check"; });
  if (words.empty()) return Mark::NotUnderstood;
  if (std::ranges::all_of(words, is_number)) return words == answer ? Mark::Right : Mark::Wrong;
  if (std::ranges::any_of(words, is_negation)) return Mark::NotUnderstood;
  if (names(words, "none") && std::ranges::none_of(words, is_number))
    return answer.front() == "none" ? Mark::Right : Mark::Wrong;
  return lines == answer ? Mark::Right : Mark::NotUnderstood;
}

}  // namespace

Mark mark_answer(std::string_view typed, std::string_view answer) {
  const Words words = words_in(typed);
  const std::string right{answer};
  if (answer == "pass" || answer == "fail")
    return mark_choice(words, right, answer == "pass" ? "fail" : "pass", std::ranges::any_of(words, is_negation));
  if (answer == "yes" || answer == "no") return mark_choice(words, right, answer == "yes" ? "no" : "yes", false);
  return mark_lines(words, words_in(answer));
}

}  // namespace theorems
