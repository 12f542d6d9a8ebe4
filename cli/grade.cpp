#include "cli/grade.hpp"

#include "checks/investigate.hpp"
#include "report/pair/text.hpp"
#include "report/patch.hpp"

namespace cli {
namespace {

/// Shows how a bad output differs from the good one that is most like it.
void compare_with_good(report::GradedOutput& graded, const semantics::Source& bad,
                       const std::vector<semantics::Source>& good, const report::Style& style) {
  constexpr std::size_t most_lines = 12;
  const auto distance = [&](const semantics::Source& each) {
    return report::make_patch("", each.text(), bad.text()).size();
  };
  const auto nearest = std::ranges::min_element(good, {}, distance);
  if (nearest == good.end()) return;
  graded.compared = nearest->name();
  if (nearest->text() != bad.text())
    graded.details = report::show_changed_lines(*nearest, bad.text(), style, most_lines);
}

}  // namespace

std::vector<report::GradedOutput> grade(const PairRequest& request, const std::vector<std::string>& good,
                                        const std::vector<std::string>& bad) {
  const auto time_for_each = request.deadline - semantics::Clock::now();
  report::Style style{.coloured = request.format == Format::Html};
  if (request.format == Format::Text) style = request.style;
  style.columns -= 2;
  std::vector<semantics::Source> good_outputs;
  std::vector<report::GradedOutput> all;
  for (const bool must_pass : {true, false}) {
    for (const std::string& path : must_pass ? good : bad) {
      const semantics::Source output = read_source("output", path);
      report::GradedOutput& graded = all.emplace_back(report::GradedOutput{output.name(), must_pass});
      if (output.text().empty() && !request.allows_empty) {
        graded.verdict = oracle::Verdict::Mismatch;
        graded.reason = "FileCheck refuses an empty input";
        continue;
      }
      checks::Pair pair{request.pair.draft().saved(), request.pair.file().options, request.pair.patch_path()};
      pair.set_input(output);
      const checks::Investigation investigation = checks::investigate(pair, semantics::Clock::now() + time_for_each);
      graded.verdict = investigation.explanation.verdict;
      if (const auto& errors = investigation.explanation.greedy.errors; !errors.empty()) {
        graded.failing_check = pair.locate(errors.front().step.directive);
        graded.reason = errors.front().message;
      }
      if (must_pass) good_outputs.push_back(output);
      if (graded.is_right()) continue;
      if (must_pass) graded.details = report::render_text(pair, investigation, {.style = style});
      if (!must_pass) compare_with_good(graded, output, good_outputs, style);
    }
  }
  return all;
}

}  // namespace cli
