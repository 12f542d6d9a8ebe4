// The lines of a test that are directives, or look as if they were meant to be. FileCheck's own scanner sees only the
// first kind, for one call at a time, and in a file whose blanks are folded.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "semantics/directive.hpp"

namespace checks {

using Names = std::vector<std::string_view>;

/// Every view is into the saved file.
struct Mark {
  semantics::Line line;
  std::string_view lead;    ///< The comment marks before it; empty at the start of a line.
  std::string_view word;    ///< With its suffix, and without modifiers.
  std::string_view prefix;  ///< The word without a suffix that FileCheck knows.
  semantics::Kind kind = semantics::Kind::Plain;
  bool is_literal = false;
  std::string_view rest;  ///< Of the line, after the colon if there is one.

  [[nodiscard]] std::string_view suffix() const { return word.substr(prefix.size()); }
  [[nodiscard]] std::string_view pattern() const { return semantics::trim(rest); }
};

struct Marks {
  std::vector<Mark> live;       ///< Some call reads them.
  std::vector<Mark> comments;   ///< COM and RUN lines.
  std::vector<Mark> strays;     ///< A word that opens a comment or a line, and a colon, but no call's prefix.
  std::vector<Mark> colonless;  ///< A word there that starts like a prefix, and no colon right after it.
};

[[nodiscard]] Marks scan(std::string_view text, const Names& check_prefixes, const Names& comment_prefixes);

/// A piece of a pattern, as it is written.
struct Part {
  enum class Kind : std::uint8_t { Text, Regex, Definition, Use };

  Kind kind;
  std::string_view whole;
  std::string_view name;
  std::string_view regex;
};

/// Takes the first part off `rest`, which must not be empty. It accepts any text.
[[nodiscard]] Part take_part(std::string_view& rest);

}  // namespace checks
