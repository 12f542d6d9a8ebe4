#include "checks/causes/tokens.hpp"

#include "oracle/diff/common_words.hpp"
#include "outputs/tokens.hpp"

namespace checks::causes {

Tokens words_of(std::string_view text) {
  Tokens tokens;
  for (const semantics::Span span : outputs::tokens_of(text)) {
    const std::string_view word = slice(text, span);
    const bool has_sign = semantics::is_digit(word.front()) && !tokens.empty() && tokens.back() == "-" &&
                          (tokens.size() == 1 || !outputs::has_word_byte(tokens[tokens.size() - 2]));
    if (has_sign) {
      tokens.back() = {tokens.back().begin(), word.end()};
    } else {
      tokens.push_back(word);
    }
  }
  return tokens;
}

bool starts_piece(std::string_view text, std::size_t at) {
  if (at == 0 || at >= text.size()) return true;
  const auto is_in_run = [](char c) { return outputs::is_word_byte(c) && c != '_'; };
  return !is_in_run(text[at - 1]) || !is_in_run(text[at]) ||
         semantics::is_digit(text[at - 1]) != semantics::is_digit(text[at]);
}

Tokens pieces_of(std::string_view text) {
  Tokens tokens;
  for (std::size_t begin = 0, end = 1; begin < text.size(); ++end) {
    if (!starts_piece(text, end)) continue;
    tokens.push_back(text.substr(begin, end - begin));
    begin = end;
  }
  return tokens;
}

std::string_view text_of(TokenRun tokens) {
  return tokens.empty() ? "" : std::string_view{tokens.front().begin(), tokens.back().end()};
}

std::vector<Difference> differences(const Tokens& was, const Tokens& is) {
  std::vector<std::pair<std::size_t, std::size_t>> pairs = oracle::common_words(was, is);
  pairs.emplace_back(was.size(), is.size());
  std::vector<Difference> all;
  std::size_t old_first = 0;
  std::size_t new_first = 0;
  for (const auto& [old_end, new_end] : pairs) {
    if (old_first < old_end || new_first < new_end)
      all.push_back({TokenRun{was}.subspan(old_first, old_end - old_first),
                     TokenRun{is}.subspan(new_first, new_end - new_first)});
    old_first = old_end + 1;
    new_first = new_end + 1;
  }
  return all;
}

Difference hull(const Difference& first, const Difference& last) {
  return {{first.was.begin(), last.was.end()}, {first.is.begin(), last.is.end()}};
}

std::size_t distance(std::string_view one, const Tokens& other) {
  const Tokens own = pieces_of(one);
  return own.size() + other.size() - (2 * oracle::common_words(own, other).size());
}

}  // namespace checks::causes
