// Matches one pattern for the verifier. It uses Boost.Regex rather than search/, so that a bug in the search cannot
// confirm its own result.
#pragma once

#include <span>
#include <stdexcept>
#include <string_view>

#include "semantics/pattern.hpp"

namespace semantics::verifier {

/// Thrown when Boost gives up on a match because it needs too much backtracking.
class TooComplex : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A pattern, with a text for each of its uses.
struct Filled {
  const Pattern& pattern;
  std::span<const std::string_view> texts;
};

/// Whether a search in `range` could give `match`, with exactly these captures. Throws TooComplex.
[[nodiscard]] bool is_match(Filled filled, std::string_view input, Span range, const Match& match);

/// Whether a search in `range` has any match. Throws TooComplex.
[[nodiscard]] bool occurs(Filled filled, std::string_view input, Span range);

}  // namespace semantics::verifier
