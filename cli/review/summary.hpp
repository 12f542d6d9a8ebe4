// What `whycheck review` says at the end: what was written, and why each of the other tests still fails.
#pragma once

#include "cli/review/decisions.hpp"
#include "report/style.hpp"

namespace cli {

struct ReviewSummary {
  const suite::Review& review;
  const Decisions& decisions;
  std::vector<std::string> names;  ///< Of the review's tests, for display.
  bool has_written = false;        ///< False with --diff.
  std::optional<suite::Results> rerun;
  std::set<std::size_t> failing;  ///< The tests that still fail, or are not known to pass.
  std::vector<std::string> notes;
  std::string state_flag;
};

/// With `lists_causes`, it starts with the causes that are still open.
[[nodiscard]] std::string render_text(const ReviewSummary& summary, const report::Style& style, bool lists_causes);
[[nodiscard]] std::string render_json(const ReviewSummary& summary);

}  // namespace cli
