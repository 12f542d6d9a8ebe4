// A named text with a line index; FileCheck's canonical form of a text; and the mapping from canonical offsets back to
// places in the file on disk.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/text.hpp"

namespace semantics {

enum class Blanks : std::uint8_t { Fold, Keep };

/// Drops one CR before each LF and, with Blanks::Fold, turns each run of spaces and tabs into one space.
[[nodiscard]] std::string canonical(std::string bytes, Blanks blanks);

/// The line index is built on first use, so one Source must not be queried from two threads.
class Source {
 public:
  Source(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return text_; }

  /// Whether `part` is a view into this text.
  [[nodiscard]] bool holds(std::string_view part) const;
  [[nodiscard]] Span span_of(std::string_view part) const;

  [[nodiscard]] Line line_of(Offset offset) const;
  /// The line without its LF.
  [[nodiscard]] Span span_of(Line line) const;
  [[nodiscard]] std::string_view text_of(Line line) const { return slice(text_, span_of(line)); }
  /// The last line that holds a byte; 1 for an empty text.
  [[nodiscard]] Line last_line() const { return line_of(Offset{text_.empty() ? 0 : text_.size() - 1}); }

 private:
  [[nodiscard]] const std::vector<Offset>& line_starts() const;

  std::string name_;
  std::string text_;
  mutable std::vector<Offset> line_starts_;
};

/// Where a canonical offset lies in the saved file. Columns count bytes from 1.
struct Place {
  Line line;
  std::size_t column = 1;
  std::size_t byte = 0;
};

/// `folded` must be `canonical(saved)`, with either treatment of blanks.
[[nodiscard]] Place place_in(const Source& saved, const Source& folded, Offset offset);

}  // namespace semantics
