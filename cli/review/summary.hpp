// What `whycheck review` says at the end: what was written, and why each of the other tests still fails.
#pragma once

#include "report/style.hpp"
#include "suite/gather.hpp"

namespace cli {

struct ReviewSummary {
  const suite::Review& review;
  std::vector<std::string> names;  ///< Of the review's tests, for display.
  bool has_written = false;        ///< False with --diff.
  std::map<std::size_t, suite::Rerun> reruns;
  std::vector<std::string> notes;
  std::string state_flag;

  /// The tests that still fail, or are not known to pass.
  [[nodiscard]] std::set<std::size_t> failing() const;
};

/// Empty if the file has no new text.
[[nodiscard]] std::string patch_of(const suite::ReviewedFile& file);

/// With `lists_causes`, it starts with the causes that are still open.
[[nodiscard]] std::string render_text(const ReviewSummary& summary, const report::Style& style, bool lists_causes);
[[nodiscard]] std::string render_json(const ReviewSummary& summary);

}  // namespace cli
