#include "semantics/edit_distance.hpp"

#include <algorithm>
#include <ranges>

#include "semantics/text.hpp"

namespace semantics {
namespace {

constexpr std::size_t block_bits = 64;

}  // namespace

EditDistance::EditDistance(std::string_view pattern)
    : length_(pattern.size()), blocks_((length_ + block_bits - 1) / block_bits), occurrences_(256 * blocks_.size()) {
  for (std::size_t at = 0; at < length_; ++at) {
    const std::size_t row = byte_of(pattern[length_ - 1 - at]) * blocks_.size();
    occurrences_[row + (at / block_bits)] |= std::uint64_t{1} << (at % block_bits);
  }
}

void EditDistance::restart(Against against) {
  against_ = against;
  distance_ = length_;
  std::ranges::fill(blocks_, Block{~std::uint64_t{0}, 0});
}

std::size_t EditDistance::prepend(char byte) {
  // Neighbouring cells of the usual dynamic-programming table differ by -1, 0 or +1. A block holds those differences
  // for 64 cells of one column, as the masks `rises` and `falls`. The carries pass the horizontal difference in a
  // block's last row on to the next block.
  std::uint64_t carry_rise = against_ == Against::WholeText ? 1 : 0;
  std::uint64_t carry_fall = 0;
  const std::uint64_t* occurrences = occurrences_.data() + (byte_of(byte) * blocks_.size());
  for (Block& block : blocks_) {
    const std::uint64_t equal = *occurrences++;
    const std::uint64_t down = equal | block.falls;
    const std::uint64_t seeds = equal | carry_fall;
    const std::uint64_t across = (((seeds & block.rises) + block.rises) ^ block.rises) | seeds;
    const std::uint64_t rises = block.falls | ~(across | block.rises);
    const std::uint64_t falls = block.rises & across;
    const std::uint64_t shifted_rises = (rises << 1U) | carry_rise;
    block = {(falls << 1U) | carry_fall | ~(down | shifted_rises), shifted_rises & down};
    const std::size_t top = &block == &blocks_.back() ? (length_ - 1) % block_bits : block_bits - 1;
    carry_rise = (rises >> top) & 1U;
    carry_fall = (falls >> top) & 1U;
  }
  distance_ = static_cast<std::size_t>(distance_ + carry_rise - carry_fall);
  return distance_;
}

std::size_t EditDistance::to(std::string_view text) {
  restart(Against::WholeText);
  for (const char byte : text | std::views::reverse) prepend(byte);
  return distance_;
}

std::string nearest_name(std::string_view word, const std::vector<std::string>& names) {
  const auto distance = [&](const std::string& name) {
    return word.size() > 2 && name.starts_with(word) ? 1 : EditDistance{name}.to(word);
  };
  const auto best = std::ranges::min_element(names, {}, distance);
  return best != names.end() && distance(*best) <= std::max<std::size_t>(2, word.size() / 4) && word.size() > 2 ? *best
                                                                                                                : "";
}

}  // namespace semantics
