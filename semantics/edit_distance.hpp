// Levenshtein distance by Myers's bit-vector algorithm: one step handles 64 bytes of the pattern at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace semantics {

/// The distance between a fixed pattern and a text that the caller supplies from its last byte to its first. One pass
/// so gives the distance for every suffix of the text.
class EditDistance {
 public:
  /// Whether the pattern is compared with all the text fed so far, or with whichever prefix of it is nearest.
  enum class Against : std::uint8_t { WholeText, BestPrefix };

  explicit EditDistance(std::string_view pattern);

  void restart(Against against);
  /// Puts `byte` in front of the text, and returns the new distance.
  std::size_t prepend(char byte);

  [[nodiscard]] std::size_t to(std::string_view text);

 private:
  struct Block {
    std::uint64_t rises;
    std::uint64_t falls;
  };

  std::size_t length_;
  std::vector<Block> blocks_;
  /// For each byte value, a bit mask of where it occurs in the reversed pattern.
  std::vector<std::uint64_t> occurrences_;
  Against against_ = Against::WholeText;
  std::size_t distance_ = 0;
};

/// The name that `word` is most likely a typo for; empty if there is none.
[[nodiscard]] std::string nearest_name(std::string_view word, const std::vector<std::string>& names);

}  // namespace semantics
