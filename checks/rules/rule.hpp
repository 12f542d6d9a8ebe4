// The rules of `lint` and `audit`, and the choice among them. docs/rules.md has an entry for each.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace checks::rules {

enum class Rule : std::uint8_t {
  MissingColon,
  MisspelledDirective,
  UnusedPrefix,
  NoFileCheck,
  BrokenRunLine,
  EmptyPattern,
  PerlEscape,
  RegexOutsideBraces,
  AccidentalCapture,
  CaptureInNot,
  RedefinedCapture,
  UnpipedStderr,
  ObsoleteSyntax,
  ConflictMarker,
  SuffixInPrefix,
  RunTogether,
  RepeatedRunLine,
  PlaceholderCheck,
  VariableLeak,
  DagOrder,
  AmbiguousLabel,
  NotRange,
  Environment,
  MidToken,
  MatchesItself,
  OtherFunction,
  UncheckedFunction,
  UncollectedTest,
  UndefinedFeature,
  MisspelledNot,
  Weakened,
  LostTest,
};

enum class Severity : std::uint8_t { Error, Warning };

struct RuleFacts {
  Rule rule;
  std::string_view id;
  Severity severity;  ///< An error is a check that does not do what it says. A warning is a weak or fragile one.
  bool is_default;
  std::string_view summary;
  std::string_view advice;

  [[nodiscard]] constexpr bool needs_output() const { return rule >= Rule::DagOrder; }
};

constexpr std::array all_rules{
    RuleFacts{Rule::MissingColon, "missing-colon", Severity::Error, true,
              "A directive lacks its colon, so it is only a comment.",
              "Put a colon right after the directive's name, and run the test: a check that has never run may fail."},
    RuleFacts{Rule::MisspelledDirective, "misspelled-directive", Severity::Error, true,
              "A directive is misspelled, so it never runs.",
              "Write the prefix, then one suffix that FileCheck knows, then a colon."},
    RuleFacts{Rule::UnusedPrefix, "unused-prefix", Severity::Error, true, "No RUN line enables these checks.",
              "Name the prefix in a RUN line's --check-prefixes, or delete its checks."},
    RuleFacts{Rule::NoFileCheck, "no-filecheck", Severity::Error, true,
              "The test has checks, but no RUN line calls FileCheck.",
              "Pipe the tool's output into FileCheck, or delete the checks."},
    RuleFacts{Rule::BrokenRunLine, "broken-run-line", Severity::Error, true,
              "A RUN line lacks its colon, its pipe or its continuation.",
              "Start each line of a command with `RUN:`, end all but the last with a backslash, and put a `|` before "
              "FileCheck."},
    RuleFacts{Rule::EmptyPattern, "empty-pattern", Severity::Error, true, "A directive with no pattern ends the file.",
              "Give the directive a pattern, or delete it."},
    RuleFacts{Rule::PerlEscape, "perl-escape", Severity::Error, true,
              "A regex has a Perl escape, which FileCheck reads as a letter.",
              "Use a POSIX class, such as [0-9] for a digit."},
    RuleFacts{Rule::RegexOutsideBraces, "regex-outside-braces", Severity::Error, true,
              "A NOT has regex syntax as literal text.", "Put the regex between double braces."},
    RuleFacts{Rule::AccidentalCapture, "accidental-capture", Severity::Error, true,
              "Text in double brackets is read as a variable.",
              "Escape the opening brackets, or give the directive the LITERAL modifier."},
    RuleFacts{Rule::CaptureInNot, "capture-in-not", Severity::Error, true, "A variable is defined only in a NOT.",
              "Capture the value in a positive check, or repeat the regex where it is used."},
    RuleFacts{Rule::RedefinedCapture, "redefined-capture", Severity::Error, true,
              "A variable is defined again where a use was meant.",
              "Drop the colon and the regex, so that the check asks for the value that was captured."},
    RuleFacts{Rule::UnpipedStderr, "unpiped-stderr", Severity::Error, true,
              "A NOT forbids a diagnostic that FileCheck never sees.", "Add 2>&1 before the pipe."},
    RuleFacts{
        Rule::ObsoleteSyntax, "obsolete-syntax", Severity::Error, true,
        "A NOT forbids syntax that LLVM no longer prints.",
        "Write the pattern in today's syntax, with ptr for typed pointers and debug records for debug intrinsics."},
    RuleFacts{Rule::ConflictMarker, "conflict-marker", Severity::Error, true,
              "A merge has left conflict markers among the checks.",
              "Keep one side of the conflict, and delete the markers."},
    RuleFacts{Rule::SuffixInPrefix, "suffix-in-prefix", Severity::Error, true,
              "A prefix is another prefix and a suffix, so that suffix has no effect.",
              "Take the longer prefix out of the RUN line, or give it another name."},
    RuleFacts{Rule::RunTogether, "run-together", Severity::Error, true,
              "Checks have been run together, as a formatter does with comments.",
              "Put each directive on a line of its own, and switch the formatter off for those lines."},
    RuleFacts{Rule::RepeatedRunLine, "repeated-run-line", Severity::Warning, false,
              "A RUN line repeats an earlier one, so it tests nothing more.",
              "Give it the flags that were meant, or delete it."},
    RuleFacts{Rule::PlaceholderCheck, "placeholder-check", Severity::Warning, false,
              "A RUN line's only check is a script's placeholder, which any output meets.",
              "Give RUN lines whose outputs differ prefixes of their own, and run the script again."},
    RuleFacts{Rule::VariableLeak, "variable-leak", Severity::Warning, true,
              "A value captured in one function is used in another.",
              "Capture the value again in the function that uses it."},
    RuleFacts{Rule::DagOrder, "dag-order", Severity::Warning, true,
              "A DAG group passes in only some orders of its lines.",
              "Lengthen or anchor the broad DAG, so that it matches only its own line."},
    RuleFacts{Rule::AmbiguousLabel, "ambiguous-label", Severity::Warning, true,
              "A label matches several places, and only their order makes the test pass.",
              "Add the text around the name, such as the opening parenthesis."},
    RuleFacts{Rule::NotRange, "not-range", Severity::Warning, true, "A NOT's range is empty, or just misses its text.",
              "Move the NOT, shorten the match before it, or use --implicit-check-not."},
    RuleFacts{Rule::Environment, "environment", Severity::Warning, false,
              "The verdict depends on a path, a hash or a version.",
              "End the NOT's range before that text, or match the text with a regex."},
    RuleFacts{Rule::MidToken, "mid-token", Severity::Warning, true, "A match ends inside a longer word.",
              "Add what follows the word, or anchor the pattern at the end of the line."},
    RuleFacts{Rule::MatchesItself, "matches-itself", Severity::Error, true,
              "A check matches its own text in the output.",
              "Keep the test's source out of the output, or put one letter of the pattern in a regex."},
    RuleFacts{Rule::OtherFunction, "other-function", Severity::Warning, true,
              "A check is met only in another function than its label names.",
              "Give the next function a label. If the check then fails, it is out of date or has found a bug."},
    RuleFacts{Rule::UncheckedFunction, "unchecked-function", Severity::Warning, false,
              "A function in a generated test has no checks.",
              "Give RUN lines whose outputs differ prefixes of their own, and run the script again."},
    RuleFacts{Rule::UncollectedTest, "uncollected-test", Severity::Error, true,
              "A file has RUN lines, but lit never runs it.",
              "Give the file one of the config's suffixes, or add its own to config.suffixes."},
    RuleFacts{Rule::UndefinedFeature, "undefined-feature", Severity::Error, true,
              "A test requires a feature that no config defines, so it never runs.",
              "Spell the feature as the config does."},
    RuleFacts{Rule::MisspelledNot, "misspelled-not", Severity::Warning, true,
              "A NOT has a typo of a common word, so it cannot fail.", "Correct the word."},
    RuleFacts{Rule::Weakened, "weakened", Severity::Warning, true,
              "The new checks pass a wrong output that the old ones caught.",
              "Check again what the old check did. If it was meant to go, say so in a whycheck-ignore comment."},
    RuleFacts{Rule::LostTest, "lost-test", Severity::Warning, true, "A change has stopped something from being tested.",
              "Bring it back, or change the test's input so that it still tests what it was written for."},
};

[[nodiscard]] constexpr const RuleFacts& facts_of(Rule rule) { return all_rules.at(static_cast<std::size_t>(rule)); }

[[nodiscard]] constexpr std::optional<Rule> rule_named(std::string_view id) {
  for (const RuleFacts& facts : all_rules) {
    if (facts.id == id) return facts.rule;
  }
  return std::nullopt;
}

/// Whose FileCheck reads the checks. The Python program `filecheck` has Python's regexes.
enum class Dialect : std::uint8_t { Guessed, Llvm, Python };

/// What only a run of the whole suite shows.
struct SuiteFacts {
  using Words = std::set<std::string, std::less<>>;

  Words substitutions;
  Words features;      ///< Those that this machine has.
  Words config_words;  ///< The words in the strings of the configs, among them the features of other machines.
  /// For each word of the tests, how many of them have it outside a NOT.
  std::map<std::string, std::size_t, std::less<>> word_counts;
};

/// Which findings are wanted, and what a project has said of its harness.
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

  std::vector<std::string> extra_prefixes;  ///< Check prefixes that a harness or a substitution enables.
  Dialect dialect = Dialect::Guessed;
  const SuiteFacts* suite = nullptr;  ///< Null unless the suite has run.

 private:
  std::array<Level, all_rules.size()> levels_{};
};

}  // namespace checks::rules
