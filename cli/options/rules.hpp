// What `lint`, `audit` and `run --audit` share: the choice of rules, and the ranked list of findings.
#pragma once

#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/invocation.hpp"
#include "cli/options/option.hpp"
#include "cli/output.hpp"
#include "report/findings/findings.hpp"
#include "suite/project/config.hpp"

namespace cli {

class RuleOptions {
 public:
  [[nodiscard]] Options table();
  /// Throws UserError if a rule's name is unknown.
  void check_names() const;
  /// The `.whycheck.toml` that is nearest above `file`, or the one that was named. Throws UserError.
  [[nodiscard]] const suite::Config& config_for(const std::filesystem::path& file);
  /// The command line overrules the config.
  [[nodiscard]] checks::rules::Selection selection(const suite::Config& config) const;
  /// A note for each rule that was asked for by name, but that `lint` cannot apply because the rule needs an output.
  [[nodiscard]] std::vector<std::string> notes_without_output() const;

 private:
  [[nodiscard]] const suite::Config& config_in(const std::filesystem::path& folder);

  suite::RuleChoice choice_;
  std::string config_path_;
  std::list<suite::Config> configs_;
  std::map<std::string, const suite::Config*> by_folder_;
};

[[nodiscard]] Option reproducers_option(std::string& folder);

/// Writes each finding's reproducer into `folder`, up to `most_bytes` in all, and records its path in `report`. Throws
/// UserError.
void write_reproducers(report::FindingsReport& report, const std::string& folder,
                       std::uintmax_t most_bytes = UINTMAX_MAX);

/// Prints the report, and returns the exit status.
int emit_findings(const report::FindingsReport& report, Format format, const report::Style& style);

}  // namespace cli
