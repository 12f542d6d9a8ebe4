// Definition 12.4.1: intervals of a text, and the byte classes that FileCheck uses. All of it is ASCII-only.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>

#include "semantics/index.hpp"

namespace semantics {

constexpr std::size_t npos = std::string_view::npos;

/// A half-open interval of a canonical text.
struct Span {
  Offset begin;
  Offset end;

  [[nodiscard]] constexpr std::size_t size() const { return end - begin; }
  [[nodiscard]] constexpr bool empty() const { return begin == end; }
  [[nodiscard]] constexpr bool contains(Span inner) const { return begin <= inner.begin && inner.end <= end; }
  /// An empty span overlaps one that strictly surrounds it.
  [[nodiscard]] constexpr bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
  [[nodiscard]] constexpr Span hull(Span other) const {
    return {std::min(begin, other.begin), std::max(end, other.end)};
  }
  constexpr auto operator<=>(const Span&) const = default;
};

constexpr std::string_view slice(std::string_view text, Span span) {
  return text.substr(span.begin.value(), span.size());
}
constexpr Span whole(std::string_view text) { return {Offset{}, Offset{text.size()}}; }

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_line_break(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_letter(char c) { return is_upper(c) || (c >= 'a' && c <= 'z'); }
constexpr bool is_word(char c) { return is_letter(c) || is_digit(c) || c == '_'; }
constexpr char to_lower(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr unsigned char byte_of(char c) { return static_cast<unsigned char>(c); }
/// Whether `c` is a UTF-8 continuation byte.
constexpr bool continues_character(char c) { return (byte_of(c) & 0xC0U) == 0x80U; }

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline std::string lower_case(std::string_view text) {
  std::string lower{text};
  std::ranges::transform(lower, lower.begin(), to_lower);
  return lower;
}

/// Trimming keeps the view inside its text, so that even an empty result has a place to report.
constexpr std::string_view trim_left(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}
constexpr std::string_view trim_right(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

[[nodiscard]] constexpr std::string_view trim(std::string_view text) { return trim_right(trim_left(text)); }

[[nodiscard]] constexpr bool contains(std::string_view text, std::string_view part) { return text.find(part) != npos; }

[[nodiscard]] constexpr bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

/// What follows the last slash.
[[nodiscard]] constexpr std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

/// Drops `head` from the front of `text` if it is there.
constexpr bool consume(std::string_view& text, std::string_view head) {
  if (!text.starts_with(head)) return false;
  text.remove_prefix(head.size());
  return true;
}

/// Takes a decimal number off the front of `text`. If there is none, or it does not fit, both stay as they are.
template <class Number>
bool consume_number(std::string_view& text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc{}) text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return error == std::errc{};
}

/// Consumes what marks the radix of an integer literal: 0x, 0b, 0o, or a leading 0 for octal.
constexpr unsigned consume_radix(std::string_view& text) {
  if (consume(text, "0x") || consume(text, "0X")) return 16;
  if (consume(text, "0b") || consume(text, "0B")) return 2;
  if (consume(text, "0o")) return 8;
  return text.size() > 1 && is_digit(text[1]) && consume(text, "0") ? 8 : 10;
}

/// The position just past the first line break at or after `from`, or npos. LF CR and CR LF are one break each.
constexpr std::size_t past_line_break(std::string_view text, std::size_t from) {
  while (from < text.size() && !is_line_break(text[from])) ++from;
  if (from >= text.size()) return std::string_view::npos;
  const bool pair = from + 1 < text.size() && is_line_break(text[from + 1]) && text[from + 1] != text[from];
  return from + (pair ? 2 : 1);
}

/// The number of line breaks in a gap, as NEXT and SAME count them. It stops at 2, since no rule needs more.
constexpr std::size_t line_breaks_in(std::string_view gap) {
  const std::size_t first = past_line_break(gap, 0);
  if (first == std::string_view::npos) return 0;
  return past_line_break(gap, first) == std::string_view::npos ? 1 : 2;
}

}  // namespace semantics
