// What the lint rules work on: one test file, with its directives and near-directives, and the FileCheck calls and
// prefixes that its RUN lines show.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "checks/edit/editor.hpp"
#include "checks/edit/marks.hpp"
#include "checks/rules/finding.hpp"
#include "checks/run_lines/run_lines.hpp"

namespace checks::rules {

class TestFile {
 public:
  /// `known_calls` are calls that are known to read this file, in addition to those in its RUN lines.
  /// `saved` must outlive this.
  TestFile(const semantics::Source& saved, const std::vector<semantics::Options>& known_calls,
           const Selection& selection = {});
  TestFile(const TestFile&) = delete;
  TestFile& operator=(const TestFile&) = delete;
  ~TestFile() = default;

  const semantics::Source& source;
  std::string_view text;
  Editor editor;
  Script script;
  /// Each call's options. A default call is added if the real ones are not known.
  std::vector<semantics::Options> calls;
  std::vector<std::string> extra_prefixes;
  Names prefixes;   ///< The check prefixes of all calls, and the extra ones.
  Dialect dialect;  ///< Still Guessed if a bare substitution hides the program.
  bool knows_all_prefixes = false;
  const SuiteFacts* suite;  ///< As in Selection.
  Marks marks;

  [[nodiscard]] bool enables(std::string_view prefix) const {
    return std::ranges::find(prefixes, prefix) != prefixes.end();
  }
  /// Whether a directive that runs is on the line above or below.
  [[nodiscard]] bool is_beside_directive(const Mark& mark) const;
  [[nodiscard]] bool is_directive_or_run_line(semantics::Line line) const;
  /// Whether `mark` has the same comment marker, such as `;`, as one of the file's RUN lines or live directives.
  [[nodiscard]] bool is_led_like_directive(const Mark& mark) const {
    return std::ranges::find(leads_, mark.lead) != leads_.end();
  }

  /// A finding that points at `at`, which must be a view into `text`.
  [[nodiscard]] Finding finding(Rule rule, semantics::Line line, std::string_view at, std::string message) const;
  /// One that points at the `RUN` on `line`.
  [[nodiscard]] Finding run_line_finding(Rule rule, semantics::Line line, std::string message) const;

 private:
  Names leads_;
};

/// Whether text reads as a sentence, and not as a pattern.
[[nodiscard]] bool is_prose(std::string_view text);

/// Whether it is plain words and a full stop.
[[nodiscard]] bool ends_sentence(std::string_view text);

/// Whether a program, or a substitution such as `%clang_cc1`, is a compiler that prints its diagnostics on standard
/// error.
[[nodiscard]] bool reports_on_stderr(std::string_view tool);

/// Whether it is COUNT, or a word that authors take for it, such as TIMES.
[[nodiscard]] bool is_word_for_count(std::string_view word);

// The rules, by family.
void find_missing_colons(const TestFile& test, std::vector<Finding>& findings);
void find_dead_prefixes(const TestFile& test, std::vector<Finding>& findings);
void find_pattern_faults(const TestFile& test, std::vector<Finding>& findings);
void find_variable_faults(const TestFile& test, std::vector<Finding>& findings);
void find_broken_run_lines(const TestFile& test, std::vector<Finding>& findings);
void find_dead_nots(const TestFile& test, std::vector<Finding>& findings);
void find_traces_of_tools(const TestFile& test, std::vector<Finding>& findings);
void find_words_unknown_to_suite(const TestFile& test, std::vector<Finding>& findings);

}  // namespace checks::rules
