// Sixteen bytes at a time, in the compilers' portable vector type: SSE2 on x86-64 and NEON on AArch64.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace semantics {

constexpr std::size_t lane_count = 16;

/// Comparing two vectors with `==` gives -1 in the lanes that are equal, and 0 in the others.
using Lanes = signed char __attribute__((vector_size(lane_count)));

inline Lanes load_lanes(const char* at) {
  Lanes lanes;
  std::memcpy(&lanes, at, lane_count);
  return lanes;
}

inline Lanes spread(char c) { return Lanes{} + static_cast<signed char>(c); }

/// The first lane that a comparison marked, or `lane_count`.
inline std::size_t first_lane(Lanes marks) {
#ifdef __SSE2__
  const auto bits = static_cast<unsigned>(_mm_movemask_epi8(std::bit_cast<__m128i>(marks)));
  return static_cast<std::size_t>(std::countr_zero(bits | (1U << lane_count)));
#else
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2> >(marks);
  if ((halves[0] | halves[1]) == 0) return lane_count;
  const std::uint64_t half = halves[0] != 0 ? halves[0] : halves[1];
  const int bit = std::endian::native == std::endian::little ? std::countr_zero(half) : std::countl_zero(half);
  return (halves[0] != 0 ? 0 : lane_count / 2) + (static_cast<std::size_t>(bit) / 8);
#endif
}

}  // namespace semantics
