// The visited set that keeps the backtracking search (machine.hpp) linear in the text.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "semantics/regex/regex.hpp"
#include "semantics/text.hpp"

namespace semantics::search {

/// A bit for each instruction (row) and position that a search has tried. Rows grow only as far as they are used.
class Memo {
 public:
  /// Forgets everything. Later positions must not lie before `base`.
  void reset(std::size_t base) {
    for (const std::size_t row : used_) rows_[row].clear();
    used_.clear();
    base_ = base;
    frontier_ = base;
  }

  /// No position at or after this one is marked.
  [[nodiscard]] std::size_t frontier() const { return frontier_; }

  /// Marks a position, and tells whether it was new.
  bool mark(std::size_t row, std::size_t position) {
    std::uint64_t& word = word_at(row, position);
    const std::uint64_t bit = std::uint64_t{1} << ((position - base_) % word_bits);
    frontier_ = std::max(frontier_, position + 1);
    const bool is_new = (word & bit) == 0;
    word |= bit;
    return is_new;
  }

  /// Marks `position` and each position reached from it by consuming `bytes`, stopping at one that is already marked.
  /// Returns one past the last position that it marked, or `position` if that was marked already.
  std::size_t mark_run(std::size_t row, std::size_t position, std::string_view text, const ByteSet& bytes) {
    for (bool open = true; open;) {
      std::uint64_t& word = word_at(row, position);
      const std::size_t shift = (position - base_) % word_bits;
      const std::size_t unmarked = std::min<std::size_t>(word_bits - shift, trailing_zeros(word >> shift));
      const std::size_t readable = std::min(unmarked, text.size() - position);
      std::size_t taken = 0;
      while (taken < readable && bytes[byte_of(text[position + taken])]) ++taken;
      const std::size_t reached = std::min(taken + 1, unmarked);
      if (reached > 0) word |= (~std::uint64_t{0} >> (word_bits - reached)) << shift;
      position += reached;
      open = taken == word_bits - shift;
    }
    frontier_ = std::max(frontier_, position);
    return position;
  }

 private:
  static constexpr std::size_t word_bits = 64;

  static std::size_t trailing_zeros(std::uint64_t word) { return static_cast<std::size_t>(std::countr_zero(word)); }

  std::uint64_t& word_at(std::size_t row, std::size_t position) {
    if (row >= rows_.size()) rows_.resize(row + 1);
    std::vector<std::uint64_t>& words = rows_[row];
    if (words.empty()) used_.push_back(row);
    const std::size_t index = (position - base_) / word_bits;
    while (index >= words.size()) words.push_back(0);
    return words[index];
  }

  std::vector<std::vector<std::uint64_t>> rows_;
  std::vector<std::size_t> used_;
  std::size_t base_ = 0;
  std::size_t frontier_ = 0;
};

}  // namespace semantics::search
