// A check file in two forms: the bytes as saved, and the parse of its canonical text, in which blanks are folded. A
// repair finds what to change in the parse, edits the saved bytes, and gets a new Draft to run.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/edit/editor.hpp"
#include "semantics/check_file.hpp"
#include "semantics/deadline.hpp"

namespace checks {

class Draft {
 public:
  Draft(semantics::Source saved, const semantics::Options& options);

  [[nodiscard]] const semantics::Source& saved() const { return saved_; }
  [[nodiscard]] const semantics::ParsedFile& parsed() const { return parsed_; }
  [[nodiscard]] const semantics::CheckFile& file() const { return parsed_.file; }
  [[nodiscard]] Editor editor() const { return Editor{saved_}; }
  [[nodiscard]] bool is_valid() const { return !parsed_.refusal; }
  /// Throws LimitReached.
  [[nodiscard]] bool passes(std::string_view input, semantics::Deadline deadline = semantics::no_deadline) const;

  /// In both of these, `part` is a view into the canonical text. The result refers to the same text in the saved file.
  [[nodiscard]] semantics::Splice replace(std::string_view part, std::string text) const;
  [[nodiscard]] std::string_view as_saved(std::string_view part) const;
  /// Gives a directive another suffix, such as `-DAG`, and keeps its modifiers.
  [[nodiscard]] semantics::Splice retype(const semantics::Directive& directive, std::string_view suffix) const;

  /// The splices are of the saved file, and must not overlap.
  [[nodiscard]] Draft with(std::vector<semantics::Splice> splices) const;

 private:
  semantics::Source saved_;
  semantics::ParsedFile parsed_;
};

/// A written directive, from its prefix to the end of its pattern.
[[nodiscard]] inline std::string_view whole_text(const semantics::Directive& directive) {
  return {directive.prefix.begin(), directive.text.end()};
}

}  // namespace checks
