// What `lint`, `audit` and `run --audit` share: the choice of rules, and the ranked list of findings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands/commands.hpp"
#include "cli/common_flags.hpp"
#include "cli/output.hpp"
#include "oracle/audit/mutate.hpp"
#include "suite/review.hpp"
#include "suite/walk.hpp"

namespace cli {

class RuleFlags {
 public:
  [[nodiscard]] std::vector<Flag> table();
  [[nodiscard]] oracle::audit::Selection selection() const;
  /// One for each rule that was asked for by name, and that needs an output.
  [[nodiscard]] std::vector<std::string> notes_without_output() const;

 private:
  bool wants_all_ = false;
  std::vector<oracle::audit::Rule> only_;
  std::vector<oracle::audit::Rule> enabled_;
  std::vector<oracle::audit::Rule> disabled_;
};

[[nodiscard]] Flag reproducers_flag(std::string& folder);

struct ListedFinding {
  std::string file;
  suite::Reviewed reviewed;
  std::string reproducer_path;  ///< Empty if it has none, or it was not written.

  [[nodiscard]] const oracle::audit::Finding& finding() const { return reviewed.finding; }
};

struct FindingsReport {
  std::size_t files = 0;
  /// Dead checks that fail when woken come first, and weak findings last. The others are by file and line.
  std::vector<ListedFinding> findings;
  std::vector<ListedFinding> fixed;
  std::optional<std::string> patch;  ///< With `lint --diff`.
  std::vector<suite::Unreadable> unreadable;
  std::vector<std::string> notes;
  std::optional<oracle::audit::Mutants> mutants;

  /// Also ranks the findings.
  void add(std::vector<suite::Review> reviews);
  /// Throws UserError.
  void write_reproducers(const std::string& folder, std::uintmax_t most_bytes = UINTMAX_MAX);
  [[nodiscard]] int status() const;
};

/// Prints the report, and returns the exit status.
int emit_findings(const FindingsReport& report, Format format, const Style& style);

}  // namespace cli
