#pragma once

#include <cstdint>

namespace semantics {

/// A search sees nothing outside its range, so to an anchor either edge of the range looks like a line break. A match
/// therefore has four contexts: with or without the range's start at its start, and its end at its end.
class Contexts {
 public:
  static constexpr Contexts all() { return Contexts{0b1111}; }
  static constexpr Contexts only(bool at_start, bool at_end) {
    return Contexts{1U << ((at_start ? 1U : 0U) + (at_end ? 2U : 0U))};
  }
  static constexpr Contexts starting(bool at_start) { return only(at_start, false) | only(at_start, true); }
  static constexpr Contexts ending(bool at_end) { return only(false, at_end) | only(true, at_end); }

  constexpr Contexts() = default;

  constexpr Contexts operator|(Contexts other) const { return Contexts{unsigned{bits_} | other.bits_}; }
  constexpr Contexts operator&(Contexts other) const { return Contexts{unsigned{bits_} & other.bits_}; }
  constexpr bool operator==(const Contexts&) const = default;
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool meets(Contexts other) const { return !(*this & other).empty(); }
  [[nodiscard]] constexpr std::uint8_t bits() const { return bits_; }

  /// What is left of a partial match's contexts once it takes another byte: the range did not end there.
  [[nodiscard]] constexpr Contexts extended() const { return Contexts{(bits_ & 0b11U) * 0b101U}; }

 private:
  constexpr explicit Contexts(unsigned bits) : bits_(static_cast<std::uint8_t>(bits)) {}

  std::uint8_t bits_ = 0;
};

}  // namespace semantics
