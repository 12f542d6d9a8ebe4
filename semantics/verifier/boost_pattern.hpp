// Judges one pattern with Boost.Regex, so that no fault in the engines' search can hide itself.
#pragma once

#include <span>
#include <stdexcept>
#include <string_view>

#include "semantics/pattern.hpp"

namespace semantics::verifier {

/// Boost backtracks, and gives up where that takes too long.
class TooComplex : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A pattern, with a text for each of its uses.
struct Filled {
  const Pattern& pattern;
  std::span<const std::string_view> texts;
};

/// Whether `match`, with just its captures, is a match for a search in `range`. Throws TooComplex.
[[nodiscard]] bool is_match(Filled filled, std::string_view input, Span range, const Match& match);

/// Whether a search in `range` has any match. Throws TooComplex.
[[nodiscard]] bool occurs(Filled filled, std::string_view input, Span range);

}  // namespace semantics::verifier
