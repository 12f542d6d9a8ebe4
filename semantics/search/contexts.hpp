// The search ranges for which a piece of text is a match. The solver lists matches before it knows their ranges.
#pragma once

#include <cstdint>

namespace semantics {

/// A search sees nothing outside its range, so to an anchor either edge of the range looks like a line break. A match
/// therefore has four possible contexts: the range does or does not start where the match starts, and does or does not
/// end where it ends. This class is a set of them. For example, `{{^}}b` matches the `b` of `ab` only in the two
/// contexts where the range starts at the `b`.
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

  /// The contexts of a partial match after it consumes another byte. Those in which the range ended at the old position
  /// are dropped, and the range may or may not end at the new one.
  [[nodiscard]] constexpr Contexts extended() const { return Contexts{(bits_ & 0b11U) * 0b101U}; }

 private:
  constexpr explicit Contexts(unsigned bits) : bits_(static_cast<std::uint8_t>(bits)) {}

  std::uint8_t bits_ = 0;
};

}  // namespace semantics
