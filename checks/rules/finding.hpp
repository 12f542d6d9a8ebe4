// What `lint` and `audit` report. docs/rules.md has an entry for each rule.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checks/user_error.hpp"
#include "semantics/options.hpp"
#include "semantics/quoted.hpp"
#include "semantics/splice.hpp"

namespace checks::rules {

using semantics::quoted;

enum class Rule : std::uint8_t {
  MissingColon,
  MisspelledDirective,
  UnusedPrefix,
  NoFileCheck,
  EmptyPattern,
  PerlEscape,
  RegexOutsideBraces,
  AccidentalCapture,
  CaptureInNot,
  VariableLeak,
  DagOrder,
  AmbiguousLabel,
  NotRange,
  Environment,
  MidToken,
};

enum class Severity : std::uint8_t { Error, Warning };

struct RuleFacts {
  Rule rule;
  std::string_view id;
  Severity severity;  ///< An error is a check that does not do what it says. A warning is a weak or fragile one.
  bool is_default;
  std::string_view summary;

  [[nodiscard]] constexpr bool needs_output() const { return rule >= Rule::DagOrder; }
};

constexpr std::array all_rules{
    RuleFacts{Rule::MissingColon, "missing-colon", Severity::Error, true,
              "A directive lacks its colon, so it is only a comment."},
    RuleFacts{Rule::MisspelledDirective, "misspelled-directive", Severity::Error, true,
              "A directive is misspelled, so it is only a comment."},
    RuleFacts{Rule::UnusedPrefix, "unused-prefix", Severity::Error, true, "No RUN line enables these checks."},
    RuleFacts{Rule::NoFileCheck, "no-filecheck", Severity::Error, true,
              "The test has checks, but no RUN line calls FileCheck."},
    RuleFacts{Rule::EmptyPattern, "empty-pattern", Severity::Error, true, "A directive with no pattern ends the file."},
    RuleFacts{Rule::PerlEscape, "perl-escape", Severity::Error, true,
              "A regex has a Perl escape, which FileCheck reads as a letter."},
    RuleFacts{Rule::RegexOutsideBraces, "regex-outside-braces", Severity::Error, true,
              "A NOT has regex syntax as literal text."},
    RuleFacts{Rule::AccidentalCapture, "accidental-capture", Severity::Error, true,
              "Text in double brackets is read as a variable."},
    RuleFacts{Rule::CaptureInNot, "capture-in-not", Severity::Error, true, "A variable is defined only in a NOT."},
    RuleFacts{Rule::VariableLeak, "variable-leak", Severity::Warning, true,
              "A value captured in one function is used in another."},
    RuleFacts{Rule::DagOrder, "dag-order", Severity::Warning, true,
              "A DAG group passes in only some orders of its lines."},
    RuleFacts{Rule::AmbiguousLabel, "ambiguous-label", Severity::Warning, true,
              "A label matches several places, and only their order makes the test pass."},
    RuleFacts{Rule::NotRange, "not-range", Severity::Warning, true, "A NOT's range is empty, or just misses its text."},
    RuleFacts{Rule::Environment, "environment", Severity::Warning, false,
              "The verdict depends on a path, a hash or a version."},
    RuleFacts{Rule::MidToken, "mid-token", Severity::Warning, true, "A match ends inside a longer word."},
};

[[nodiscard]] constexpr const RuleFacts& facts_of(Rule rule) { return all_rules.at(static_cast<std::size_t>(rule)); }

[[nodiscard]] constexpr std::optional<Rule> rule_named(std::string_view id) {
  for (const RuleFacts& facts : all_rules) {
    if (facts.id == id) return facts.rule;
  }
  return std::nullopt;
}

/// A change that would make a dead check take effect, such as adding its missing colon. A check is dead if it never
/// runs or cannot fail. To "wake" it is to apply its mend in memory and run the test.
struct Mend {
  std::vector<semantics::Splice> splices;  ///< Edits of the saved file.
  bool is_sure = false;                    ///< The splices are surely what was meant, so `lint --fix` makes them.
  std::string prefix;                      ///< A check prefix to enable, or empty.
  std::string implicit_not;                ///< An --implicit-check-not pattern to add, or empty.
  /// If not empty, a small check file with the prefix CHECK, which is run in place of the mended test.
  std::string probe;
};

/// What the test does once a finding's mend is applied.
enum class Woken : std::uint8_t { Fails, Untried, Passes };

struct Finding {
  Rule rule;
  semantics::Line line;
  std::size_t column = 1;
  std::string message;
  /// A weak finding fits the rule, but lacks the signs that make a finding a real fault nine times in ten. It is shown
  /// only on request.
  bool is_weak = false;
  Mend mend;
  Woken woken = Woken::Untried;
  std::optional<Location> output;  ///< The line of the output that it is about.
  std::string reproducer;          ///< An input on which greedy has been seen to fail.
  semantics::Options options;      ///< The options of the call whose output gave the finding.
};

/// Which findings are wanted.
class Selection {
 public:
  enum class Level : std::uint8_t { Off, Likely, All };

  Selection() {
    for (const RuleFacts& facts : all_rules) set(facts.rule, facts.is_default ? Level::Likely : Level::Off);
  }

  void set(Rule rule, Level level) { levels_.at(static_cast<std::size_t>(rule)) = level; }
  [[nodiscard]] bool wants(Rule rule, bool is_weak = false) const {
    return levels_.at(static_cast<std::size_t>(rule)) >= (is_weak ? Level::All : Level::Likely);
  }

 private:
  std::array<Level, all_rules.size()> levels_{};
};

}  // namespace checks::rules
