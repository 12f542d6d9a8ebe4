// Terminal output: colour, word wrap, and excerpts of users' files that are escaped and cut to fit.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "semantics/text.hpp"

namespace report {

enum class Colour : std::uint8_t { Bold, Dim, Red, Green, Yellow, Cyan, OnRed, OnGreen };

/// The terminal's code for each.
constexpr std::array<std::string_view, 8> colour_codes{"1", "2", "31", "32", "1;33", "36", "1;7;31", "1;7;32"};

struct Style {
  bool coloured = false;
  std::size_t columns = 120;

  [[nodiscard]] std::string paint(Colour colour, std::string_view text) const;
  /// Breaks prose at spaces, and starts each line with `indent` of them.
  [[nodiscard]] std::string wrap(std::string_view prose, std::size_t indent) const;
};

/// The columns that printable text takes.
[[nodiscard]] std::size_t width_of(std::string_view text);

/// Printable, and cut short with "..." if it is longer than `columns`.
[[nodiscard]] std::string abridged(std::string_view bytes, std::size_t columns = 60);

/// Each line made printable, after `lead`.
[[nodiscard]] std::string printable_lines(std::string_view text, std::string_view lead = {});

/// Two lines: one of a user's file, and a caret under a column of it.
[[nodiscard]] std::string pointing_at(std::string_view saved_line, std::size_t column, std::size_t indent,
                                      const Style& style, Colour colour);

struct Excerpt {
  std::string text;
  std::size_t width = 0;
  std::string underline;  ///< Empty if nothing is marked.
  semantics::Offset end;  ///< Where in the line it stops.
};

/// One line, made printable and cut to `columns` around `centre`, or else its first mark. `marks` are disjoint and in
/// order.
[[nodiscard]] Excerpt excerpt(std::string_view line, std::span<const semantics::Span> marks, std::size_t columns,
                              const Style& style, Colour colour, std::optional<Colour> unmarked = std::nullopt,
                              std::optional<semantics::Offset> centre = std::nullopt);

}  // namespace report
