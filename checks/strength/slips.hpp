// A slip is a small wrong output. The gate tries slips on old and new checks (witness.hpp), and `audit --mutate` on one
// file's.
#pragma once

#include <string>
#include <vector>

#include "semantics/source.hpp"

namespace checks {

struct Slip {
  enum class Kind : std::uint8_t {
    Changed,    ///< A word is another.
    Swapped,    ///< Two operands have changed places.
    Dropped,    ///< The line is gone.
    Doubled,    ///< The line comes twice.
    Inserted,   ///< A new line comes before it.
    Restored,   ///< The line is as it used to be.
    Returned,   ///< Lines that used to come before it are back.
    Unchanged,  ///< The output as it is.
    Old,        ///< All of the old output.
    Unknown,    ///< No output was found on which the old checks pass, so there may be any slip.
  };

  Kind kind = Kind::Changed;
  semantics::Line line;
  semantics::Span span;  ///< The bytes of the output that it replaces.
  std::string text;      ///< What it has there.

  /// The text of `window`, which must hold `span`, with the slip in it.
  [[nodiscard]] std::string applied_to(const semantics::Source& output, semantics::Span window) const;
  /// The line that it changes or adds, without indentation, or else the one that it drops or repeats.
  [[nodiscard]] std::string shown(const semantics::Source& output) const;
};

/// The last byte of `word` becomes another of its class, such as `[0-9]` or `[a-f]`, so that a wildcard takes both.
[[nodiscard]] Slip with_word_changed(const semantics::Source& output, semantics::Span word);
[[nodiscard]] Slip with_words_swapped(const semantics::Source& output, semantics::Span one, semantics::Span later);
[[nodiscard]] Slip with_line_dropped(const semantics::Source& output, semantics::Line line);
/// `line` may be one past the last. `text` has no final LF.
[[nodiscard]] Slip with_text_above(const semantics::Source& output, semantics::Line line, std::string_view text,
                                   Slip::Kind kind);

}  // namespace checks
