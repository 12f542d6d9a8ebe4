// How nearly a line matches a pattern, and where the two differ.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/pattern.hpp"
#include "semantics/source.hpp"

namespace oracle {

/// Where a line departs from a pattern, in whole words. Offsets are into the line and into the sketch's text.
struct Difference {
  std::size_t cost = 0;  ///< Bytes to change, add or remove.
  std::vector<semantics::Span> in_pattern;
  std::vector<semantics::Span> in_line;
};

/// A pattern with its values filled in, and each regex loosened to bytes and runs of bytes.
class Sketch {
 public:
  /// `texts` has an entry for each use; one without a value matches any text.
  Sketch(const semantics::Pattern& pattern, std::span<const std::optional<std::string>> texts);

  /// As a user would write it, with values in place of uses.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// The bytes that it asks for outright.
  [[nodiscard]] const std::string& skeleton() const { return skeleton_; }

  /// Text before and after the match costs nothing, unless an anchor rules it out.
  [[nodiscard]] Difference compare(std::string_view line) const;
  /// Whether a line that differs by `cost` is recognisably the line meant.
  [[nodiscard]] bool is_near(std::size_t cost) const { return 5 * cost <= 2 * skeleton_.size() + 2; }

 private:
  struct Element {
    semantics::ByteSet bytes;
    bool repeats = false;
    semantics::Span shown;  ///< In `text_`.
  };

  void add_text(std::string_view text, bool ignore_case);
  void add_node(const semantics::RegexNode& node, const semantics::Regex& regex, semantics::Span shown);
  [[nodiscard]] std::vector<std::uint32_t> cost_table(std::string_view line) const;

  std::vector<Element> elements_;
  std::string text_;
  std::string skeleton_;
  bool from_line_start_ = false;
  bool to_line_end_ = false;
};

struct Likeness {
  semantics::Span text;  ///< A line of the input, or the part of one that is in range.
  Difference difference;
};

/// The line in `range` that is most like the sketch, if any is near it.
[[nodiscard]] std::optional<Likeness> nearest_line(const Sketch& sketch, std::string_view input, semantics::Span range);

}  // namespace oracle
