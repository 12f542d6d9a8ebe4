// Definition 12.4.2: directives and check strings.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "semantics/pattern.hpp"

namespace semantics {

/// CHECK-COUNT-n is Plain with a count. EndOfInput closes a file that ends in DAG or NOT.
enum class Kind : std::uint8_t { Plain, Next, Same, Empty, Not, Dag, Label, EndOfInput };

/// `-NEXT`, `-DAG` and so on.
[[nodiscard]] std::string_view suffix_of(Kind kind);

struct Directive {
  Kind kind = Kind::Plain;
  bool literal = false;   ///< Written with {LITERAL}.
  bool implicit = false;  ///< One of the copies of an --implicit-check-not pattern.
  std::uint32_t count = 1;
  Line line;  ///< In the check file; 0 for an implicit NOT.
  std::string_view prefix;
  std::string_view text;  ///< The pattern as written. Even when empty, it marks the place that errors point to.
  Pattern pattern;

  [[nodiscard]] bool is_positive() const { return kind != Kind::Not && kind != Kind::Dag; }
  /// The line breaks that must lie between the previous match and this one, if the kind has such a rule.
  [[nodiscard]] std::optional<std::size_t> line_breaks_wanted() const {
    if (kind == Kind::Next || kind == Kind::Empty) return 1;
    return kind == Kind::Same ? std::optional<std::size_t>{0} : std::nullopt;
  }
  /// Whether matching it gives @LINE a new value.
  [[nodiscard]] bool sets_line() const { return !implicit && pattern.has_use(); }
  /// Whether it reads a variable that it also defines, as `[[X]] [[X:.*]]` does. Each match then changes what the next
  /// search for the same directive looks for.
  [[nodiscard]] bool reads_own_definition() const { return feeds(pattern, pattern); }
  /// `CHECK-NEXT`, as FileCheck's messages call it.
  [[nodiscard]] std::string name() const;
};

/// The DAG and NOT directives in [first, positive), and the positive directive after them.
struct CheckString {
  DirectiveId first;
  DirectiveId positive;
};

}  // namespace semantics
