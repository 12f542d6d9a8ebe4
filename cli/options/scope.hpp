// Which findings of `lint` and `run --audit` a project wants to see now: --exclude, --changed and --baseline.
#pragma once

#include <optional>

#include "cli/options/option.hpp"
#include "report/findings/findings.hpp"
#include "suite/project/baseline_file.hpp"
#include "suite/project/changed_lines.hpp"
#include "suite/project/config.hpp"

namespace cli {

/// Each member throws UserError.
class ScopeOptions {
 public:
  [[nodiscard]] Options table();
  [[nodiscard]] bool asks_for_changes() const { return revision_.has_value(); }
  [[nodiscard]] bool writes_baseline() const { return !new_baseline_path_.empty(); }
  [[nodiscard]] bool is_used() const;

  /// Null without --changed.
  [[nodiscard]] const suite::ChangedLines* changes() const { return changed_ ? &*changed_ : nullptr; }

  /// Reads the baseline, and asks git about the repository that holds `path`. It must come before the members below.
  void prepare(const std::filesystem::path& path);

  [[nodiscard]] bool excludes(const std::filesystem::path& file, const suite::Config& config) const;
  /// Drops what is in the baseline, or is old and on an unchanged line, and returns how many were in the baseline.
  /// Threads may call this at once.
  std::size_t narrow(const std::filesystem::path& file, std::vector<checks::rules::QuotedFinding>& findings) const;

  /// Puts the findings into `report`, or else into the new baseline.
  void finish(std::vector<checks::rules::FileFindings> reviews, report::FindingsReport& report);

 private:
  std::vector<std::string> excludes_;
  std::optional<std::string> revision_;
  std::string baseline_path_;
  std::string new_baseline_path_;
  bool wants_only_totals_ = false;
  std::optional<suite::ChangedLines> changed_;
  std::optional<suite::BaselineFile> baseline_;
};

}  // namespace cli
