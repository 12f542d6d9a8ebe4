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
  std::vector<oracle::Verdict> verdicts;  ///< The actual verdict of each worked example.
  std::vector<theorems::Experiment> experiments;

  /// Whether the examples and experiments came out as the theorem says. A counterexample makes this false even if it
  /// was found only with a hypothesis dropped, unless the theorem asserts that there is one.
  [[nodiscard]] bool holds() const;
};

[[nodiscard]] std::string render_text(const TheoremReport& report, const Style& style);
[[nodiscard]] std::string render_text(const theorems::Tally& tally, const std::string& program, const Style& style);

namespace json {
[[nodiscard]] std::string render(const std::vector<TheoremReport>& reports);
[[nodiscard]] std::string render(const theorems::Tally& tally, const std::string& program);
}  // namespace json

}  // namespace report
