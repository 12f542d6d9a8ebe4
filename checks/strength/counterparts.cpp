#include "checks/strength/counterparts.hpp"

#include <algorithm>

#include "oracle/diff/common_words.hpp"

namespace checks {
namespace {

using outputs::Token;

struct Words {
  std::vector<Token> tokens;
  std::vector<std::string_view> texts;

  Words(const outputs::Reading& output, semantics::Span line) {
    for (const Token& token : output.tokens_on(line)) {
      if (!outputs::has_word_byte(slice(output.text(), token.span))) continue;
      tokens.push_back(token);
      texts.push_back(slice(output.text(), token.span));
    }
  }
};

}  // namespace

std::vector<Counterparts> counterparts(const outputs::Reading& old_output, semantics::Span old_line,
                                       const outputs::Reading& new_output, semantics::Span new_line) {
  constexpr std::size_t most_replaced = 8;
  const Words was{old_output, old_line};
  const Words is{new_output, new_line};
  std::vector<std::pair<std::size_t, std::size_t>> pairs = oracle::common_words(was.texts, is.texts);
  pairs.emplace_back(was.texts.size(), is.texts.size());
  std::vector<Counterparts> all;
  std::vector<std::size_t> lost;
  std::size_t first = 0;
  for (const auto& [old_index, new_index] : pairs) {
    while (all.size() < new_index) {
      Counterparts& own = all.emplace_back(Counterparts{is.tokens[all.size()]});
      // A name says only which value is meant, so it need be checked only where a name was.
      for (std::size_t index = first; index < std::min(old_index, first + most_replaced); ++index) {
        if (!is_name(own.word.role) || is_name(was.tokens[index].role)) own.replaced.push_back(was.tokens[index].span);
      }
      if (first == old_index && first > 0 && !is_name(own.word.role)) own.inserted_at = was.tokens[first - 1].span.end;
    }
    for (; first < old_index; ++first) lost.push_back(first);
    if (new_index < is.tokens.size()) all.push_back({is.tokens[new_index], was.tokens[first++].span});
  }
  // A word that has moved is unpaired, or is paired with a copy of itself that no check looked at.
  for (const std::size_t index : lost | std::views::take(most_replaced)) {
    const auto last = std::ranges::find(is.texts | std::views::reverse, was.texts[index]);
    if (last != is.texts.rend() && std::ranges::count(is.texts, *last) == 1)
      all[static_cast<std::size_t>(is.texts.rend() - last) - 1].replaced.push_back(was.tokens[index].span);
  }
  return all;
}

}  // namespace checks
