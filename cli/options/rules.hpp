// What `lint`, `audit` and `run --audit` share: the choice of rules, and the ranked list of findings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/invocation.hpp"
#include "cli/options/option.hpp"
#include "cli/output.hpp"
#include "report/findings/findings.hpp"

namespace cli {

class RuleOptions {
 public:
  [[nodiscard]] Options table();
  [[nodiscard]] checks::rules::Selection selection() const;
  /// A note for each rule that was asked for by name, but that `lint` cannot apply because the rule needs an output.
  [[nodiscard]] std::vector<std::string> notes_without_output() const;

 private:
  bool wants_all_ = false;
  std::vector<std::string> only_;
  std::vector<std::string> enabled_;
  std::vector<std::string> disabled_;
};

[[nodiscard]] Option reproducers_option(std::string& folder);

/// Writes each finding's reproducer into `folder`, up to `most_bytes` in all, and records its path in `report`. Throws
/// UserError.
void write_reproducers(report::FindingsReport& report, const std::string& folder,
                       std::uintmax_t most_bytes = UINTMAX_MAX);

/// Prints the report, and returns the exit status.
int emit_findings(const report::FindingsReport& report, Format format, const report::Style& style);

}  // namespace cli
