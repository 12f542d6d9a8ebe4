// The one editor of test files. It turns an edit into a splice of the file as it was saved, so that every other byte
// stays: tabs, CRLF line ends, a byte order mark, a missing final newline.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "semantics/source.hpp"
#include "semantics/splice.hpp"

namespace checks {

/// Each `part` is a view into the saved text.
class Editor {
 public:
  /// `saved` must outlive the editor.
  explicit Editor(const semantics::Source& saved) : saved_(&saved) {}

  [[nodiscard]] semantics::Splice replace(std::string_view part, std::string text) const;
  /// `lines` must have their line ends. `line` may be one past the last.
  [[nodiscard]] semantics::Splice insert_above(semantics::Line line, std::string lines) const;
  [[nodiscard]] semantics::Splice remove(semantics::Line line) const;
  /// Removes the line of a directive, or only its comment if code comes first. With `keeps_line`, a line without code
  /// stays as an empty comment.
  [[nodiscard]] semantics::Splice remove_comment(std::string_view directive, bool keeps_line = false) const;

  /// LF or CRLF, as the file has it around `line`.
  [[nodiscard]] std::string_view line_end(semantics::Line line) const;
  /// What precedes `part` on its line: indentation, any code, and the comment marker.
  [[nodiscard]] std::string_view lead_of(std::string_view part) const;

  /// The splices must not overlap.
  [[nodiscard]] semantics::Source apply(std::vector<semantics::Splice> splices) const;

 private:
  [[nodiscard]] std::size_t start_of(semantics::Line line) const;

  const semantics::Source* saved_;
};

}  // namespace checks
