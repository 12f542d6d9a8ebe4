// The results of `whycheck theorems`, for people and for programs.
#pragma once

#include <string>
#include <vector>

#include "report/style.hpp"
#include "theorems/against.hpp"
#include "theorems/theorems.hpp"

namespace report {

struct TheoremReport {
  theorems::Theorem theorem;
  std::vector<oracle::Verdict> verdicts;  ///< Of its worked examples.
  std::vector<theorems::Experiment> experiments;

  /// Whether all went as the theorem says. A counterexample to a weakened theorem counts against it too.
  [[nodiscard]] bool holds() const;
};

[[nodiscard]] std::string render_text(const TheoremReport& report, const Style& style);
[[nodiscard]] std::string render_text(const theorems::Tally& tally, const std::string& program, const Style& style);

namespace json {
[[nodiscard]] std::string render(const std::vector<TheoremReport>& reports);
[[nodiscard]] std::string render(const theorems::Tally& tally, const std::string& program);
}  // namespace json

}  // namespace report
