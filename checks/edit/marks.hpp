// A lenient scanner for the lines of a test that are directives, or that look as if they were meant to be. Each such
// line gives a Mark. FileCheck's own scanner will not do for linting and editing: it sees only valid directives, for
// one call's prefixes at a time, in a file whose blanks are folded.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "semantics/directive.hpp"
#include "semantics/written_parts.hpp"

namespace checks {

using semantics::Part;
using semantics::take_part;
using Names = std::vector<std::string_view>;

/// One such line. In `; CHECK-NEXT: ret`, `lead` is `;`, `word` is `CHECK-NEXT`, `prefix` is `CHECK`, and `rest` is
/// ` ret`. Every view is into the saved file.
struct Mark {
  semantics::Line line;
  std::string_view lead;    ///< The comment marks before it; empty at the start of a line.
  std::string_view word;    ///< With its suffix, and without modifiers.
  std::string_view prefix;  ///< `word` without its suffix, if FileCheck knows that suffix.
  semantics::Kind kind = semantics::Kind::Plain;
  bool is_literal = false;
  std::string_view rest;  ///< The rest of the line, after the colon if there is one.

  [[nodiscard]] std::string_view suffix() const { return word.substr(prefix.size()); }
  [[nodiscard]] std::string_view pattern() const { return semantics::trim(rest); }
};

struct Marks {
  std::vector<Mark> live;       ///< Directives that some FileCheck call reads.
  std::vector<Mark> comments;   ///< COM and RUN lines.
  std::vector<Mark> strays;     ///< Lines like `; CHEKC: ret`: the first word has a colon, but is no call's prefix.
  std::vector<Mark> colonless;  ///< Lines like `; CHECK ret`: the first word starts like a prefix, but has no colon.
};

[[nodiscard]] Marks scan(std::string_view text, const Names& check_prefixes, const Names& comment_prefixes);

/// The conflicts that a merge has left, each from its `<<<<<<<` to the start of its `>>>>>>>`.
[[nodiscard]] std::vector<semantics::Span> conflicts_in(std::string_view text);

}  // namespace checks
