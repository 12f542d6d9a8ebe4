// A template says how a line is reworded: old text and new text, with holes. A hole has the same text wherever it is.
#pragma once

#include <array>
#include <optional>

#include "checks/causes/change.hpp"

namespace checks::causes {

/// In a side of a template, a hole is three bytes: `mark`, its kind, and the letter of its index.
struct Hole {
  enum class Kind : char {
    Text = 'T',     ///< Any text with its brackets in pairs.
    Operand = 'O',  ///< The same, with no comma outside them.
    Word = 'W',
    Decimal = 'D',
    Hex = 'H',
    Float = 'F',
    Metadata = 'M',  ///< Such as `!12`.
    Repeats = 'R',   ///< The text of the hole before it again, once or more, each time after a comma.
  };
  static constexpr char mark = '\x01';
  static constexpr std::size_t size = 3;
  static constexpr std::size_t most = 12;

  Kind kind;
  std::size_t index;

  [[nodiscard]] std::string encoded() const { return {mark, static_cast<char>(kind), static_cast<char>('A' + index)}; }
  /// The hole with which `side` starts, if it does.
  [[nodiscard]] static std::optional<Hole> at_start_of(std::string_view side);
  /// The narrowest kind that has the word, from Word to Metadata.
  [[nodiscard]] static Kind kind_of(std::string_view word);
};

/// The text of each hole, or an empty one.
using Filling = std::array<std::string, Hole::most>;

struct Template {
  std::string operation;  ///< If it is not empty, the line must have it. See outputs::operation_of.
  std::string before;
  std::string after;

  auto operator<=>(const Template&) const = default;

  /// It can be stored, and read back with `from_key`.
  [[nodiscard]] std::string key() const;
  [[nodiscard]] static std::optional<Template> from_key(std::string_view key);
  [[nodiscard]] Gist gist() const;
};

/// `side` without its holes.
[[nodiscard]] std::string literals_of(std::string_view side);

/// One way to apply a template, or to undo it.
struct Rewrite {
  semantics::Span span;
  std::string text;
  Filling filling;
};

/// The ways to put side `to` in place of a match of side `from` in `text`, near to where that differs from `goal`. A
/// hole that only `to` has gets its text from a match in `goal`.
[[nodiscard]] std::vector<Rewrite> rewrites(std::string_view from, std::string_view to, std::string_view text,
                                            std::string_view goal);

}  // namespace checks::causes
