// Compares two lines token by token.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace checks::causes {

/// Views that follow each other in one text.
using Tokens = std::vector<std::string_view>;
using TokenRun = std::span<const std::string_view>;

/// Words, each with its minus sign, and single other bytes.
[[nodiscard]] Tokens words_of(std::string_view text);
/// Runs of letters, runs of digits, and single other bytes.
[[nodiscard]] Tokens pieces_of(std::string_view text);
/// Whether a piece starts at `at`, or the text ends there.
[[nodiscard]] bool starts_piece(std::string_view text, std::size_t at);

[[nodiscard]] std::string_view text_of(TokenRun tokens);

/// Tokens of the old line, and those that the new line has in their place.
struct Difference {
  TokenRun was;
  TokenRun is;
};

[[nodiscard]] std::vector<Difference> differences(const Tokens& was, const Tokens& is);
/// From the start of one to the end of a later one.
[[nodiscard]] Difference hull(const Difference& first, const Difference& last);

/// How many pieces must go and come to make one text into the other.
[[nodiscard]] std::size_t distance(std::string_view one, const Tokens& other);

}  // namespace checks::causes
