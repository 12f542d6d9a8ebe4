#include "oracle/diff/word_diff.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "outputs/words.hpp"

namespace oracle {
namespace {

using semantics::Offset;
using semantics::Span;
using Words = std::span<const std::string_view>;

/// Past this many pairs of words, the whole middle of two lines counts as one difference.
constexpr std::size_t most_pairs = 1'000'000;

/// A colour code counts as a word. Any other byte that is in no word stands alone.
std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    std::size_t length = outputs::word_at(text, Offset{}).size();
    if (text.starts_with("\033[")) length = std::min(text.find_first_not_of("0123456789;", 2), text.size() - 1) + 1;
    words.push_back(text.substr(0, length));
    text.remove_prefix(words.back().size());
  }
  return words;
}

/// Collects the words that one text does not share, into a span for each place.
class Marks {
 public:
  Marks(std::string_view text, std::vector<Span>& spans) : text_(text), spans_(spans) {}

  void add(std::string_view word) {
    const Offset begin{static_cast<std::size_t>(word.data() - text_.data())};
    open_ = Span{open_.value_or(Span{begin, begin}).begin, begin + word.size()};
  }

  bool close() {
    if (!open_) return false;
    Span span = *std::exchange(open_, std::nullopt);
    while (span.size() > 1 && text_[span.begin.value()] == ' ') ++span.begin;
    while (span.size() > 1 && text_[span.end.value() - 1] == ' ') span.end = span.end - 1;
    spans_.push_back(span);
    return true;
  }

 private:
  std::string_view text_;
  std::vector<Span>& spans_;
  std::optional<Span> open_;
};

/// Row i, column j: the weight of the best common subsequence from word i and word j on. A blank counts for little.
std::vector<std::uint32_t> common_weights(Words left, Words right) {
  const std::size_t width = right.size() + 1;
  std::vector<std::uint32_t> table((left.size() + 1) * width);
  for (std::size_t i = left.size(); i-- > 0;) {
    for (std::size_t j = right.size(); j-- > 0;) {
      const auto weight = static_cast<std::uint32_t>(left[i] == " " ? 1 : 2 + left[i].size());
      const std::uint32_t kept = left[i] == right[j] ? table[((i + 1) * width) + j + 1] + weight : 0;
      table[(i * width) + j] = std::max({kept, table[((i + 1) * width) + j], table[(i * width) + j + 1]});
    }
  }
  return table;
}

/// Swapped operands read better as two changed words than as one that has moved.
bool differ_in_place(Words left, Words right) {
  if (left.size() != right.size()) return false;
  std::size_t changed = 0;
  for (std::size_t at = 0; at < left.size(); ++at) {
    if (left[at] == right[at]) continue;
    if (!semantics::is_word(left[at].back()) || !semantics::is_word(right[at].back())) return false;
    ++changed;
  }
  return changed <= 2;
}

}  // namespace

WordDiff diff_words(std::string_view expected, std::string_view actual) {
  const std::vector<std::string_view> all_left = words_of(expected);
  const std::vector<std::string_view> all_right = words_of(actual);
  const auto [left_begin, right_begin] = std::ranges::mismatch(all_left, all_right);
  Words left{left_begin, all_left.end()};
  Words right{right_begin, all_right.end()};
  while (!left.empty() && !right.empty() && left.back() == right.back()) {
    left = left.first(left.size() - 1);
    right = right.first(right.size() - 1);
  }

  WordDiff diff;
  Marks removed{expected, diff.in_expected};
  Marks added{actual, diff.in_actual};
  const auto close = [&] {
    const bool had_removed = removed.close();
    diff.places += added.close() || had_removed ? 1U : 0U;
  };
  std::size_t i = 0;
  std::size_t j = 0;
  const bool in_step = differ_in_place(left, right);
  if (left.size() * right.size() <= most_pairs) {
    const std::vector<std::uint32_t> table = common_weights(left, right);
    const auto weight = [&](std::size_t row, std::size_t column) { return table[(row * (right.size() + 1)) + column]; };
    while (i < left.size() && j < right.size()) {
      if (left[i] == right[j]) {
        // A shared blank does not end a difference.
        if (left[i] != " ") close();
        ++i;
        ++j;
      } else if (in_step) {
        removed.add(left[i++]);
        added.add(right[j++]);
      } else if (weight(i + 1, j) >= weight(i, j + 1)) {
        removed.add(left[i++]);
      } else {
        added.add(right[j++]);
      }
    }
  }
  for (const std::string_view word : left.subspan(i)) removed.add(word);
  for (const std::string_view word : right.subspan(j)) added.add(word);
  close();
  return diff;
}

}  // namespace oracle
