#include "cli/review/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "cli/options/lit.hpp"
#include "cli/run/run_report.hpp"
#include "report/review/review.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"
#include "suite/tool_errors.hpp"

namespace cli {
namespace {

using Decision = suite::ReviewedHunk::Decision;
using report::json::Json;
using report::wording::counted;

/// Why a test still fails: a stable code, and a phrase.
struct Remainder {
  std::string code;
  std::string message;
};

std::optional<Remainder> undecided_or_rejected(const suite::ReviewedFile& file) {
  if (const std::size_t rejected = file.count(Decision::Rejected); rejected > 0)
    return Remainder{"rejected", counted(rejected, "edit") + " rejected"};
  std::vector<checks::accept::Hunk> forced;
  for (std::size_t index = 0; index < file.hunks.size(); ++index) {
    if (file.states[index].decision != Decision::Open) continue;
    if (file.hunks[index].concessions.empty())
      return Remainder{"open", counted(file.count(Decision::Open), "edit") + " not accepted"};
    forced.push_back(file.hunks[index]);
  }
  if (forced.empty()) return std::nullopt;
  return Remainder{"needs-force", "the patch needs its own yes, or --force. " + report::describe_concessions(forced)};
}

std::map<std::size_t, Remainder> remainders_of(const ReviewSummary& summary) {
  std::map<std::string, Remainder> refusals;
  for (const FileOutcome& outcome : summary.decisions.outcomes()) {
    if (outcome.refusal)
      refusals[outcome.name] = {outcome.refusal->code, std::string{"nothing was written: "} + outcome.refusal->what()};
  }
  std::map<std::size_t, Remainder> remainders;
  for (const suite::ReviewedFile& file : summary.review.files) {
    const auto refusal = refusals.find(shown_path(file.source.name()));
    const std::optional<Remainder> remainder =
        refusal != refusals.end() ? refusal->second : undecided_or_rejected(file);
    for (const std::size_t test : file.tests) {
      if (remainder) remainders.emplace(test, *remainder);
    }
  }
  for (const std::size_t index : summary.failing) {
    const suite::ReviewedTest& test = summary.review.tests[index];
    if (test.failure && test.tool_fails()) {
      const std::string gist = suite::gist_of(*test.failure);
      remainders[index] = {"tool-failed", gist.empty() ? describe(*test.failure) : gist};
    } else if (test.obstacle) {
      remainders[index] = {test.obstacle->code, std::string{test.obstacle->what()} + ". " + test.obstacle->hint};
    } else if (summary.rerun) {
      remainders.try_emplace(index, Remainder{"fails",
                                              "it fails under lit, though its checks meet the output that it gave "
                                              "before; `whycheck run --failed` says why"});
    }
  }
  std::erase_if(remainders, [&](const auto& each) { return !summary.failing.contains(each.first); });
  return remainders;
}

std::string tally(const ReviewSummary& summary) {
  std::size_t files = 0;
  std::size_t hunks = 0;
  for (const FileOutcome& outcome :
       summary.decisions.outcomes() | std::views::filter([](const FileOutcome& each) { return !each.refusal; })) {
    ++files;
    hunks += outcome.hunks;
  }
  if (files == 0) return "Nothing was written.\n";
  return fmt::format(
      fmt::runtime(summary.has_written ? "Wrote {} in {}.\n" : "The patch has {} in {}. Nothing was written.\n"),
      counted(hunks, "edit"), counted(files, "file"));
}

}  // namespace

std::string render_text(const ReviewSummary& summary, const report::Style& style, bool lists_causes) {
  std::string text;
  for (const std::string& note : summary.notes) text += style.wrap(semantics::printable(note), 0);
  if (summary.review.tests.empty()) return text;
  const std::vector<suite::Cause>& causes = summary.review.causes.all();
  if (lists_causes && !causes.empty())
    text += style.paint(report::Colour::Bold, "Causes:") + "\n" +
            report::render_causes(causes, summary.names, style, causes.size()) + "\n";
  std::string left;
  std::size_t open = 0;
  for (const auto& [test, remainder] : remainders_of(summary)) {
    if (remainder.code == "open") {
      ++open;
    } else {
      left += style.wrap(semantics::printable(summary.names[test] + ": " + remainder.message), 4).substr(2);
    }
  }
  if (!left.empty()) text += style.paint(report::Colour::Bold, "Left as failing:") + "\n" + left + "\n";
  text += tally(summary);
  if (summary.rerun) text += "lit then ran " + report::count_line(*summary.rerun) + "\n";
  if (open > 0)
    text += fmt::format("To decide on the edits of {}, run `whycheck review{}` on a terminal, or add --accept N,M.\n",
                        counted(open, "test"), semantics::printable(summary.state_flag));
  if (!summary.has_written) return text;
  return text +
         (summary.failing.empty()
              ? style.paint(report::Colour::Green, "No failure is left.")
              : style.paint(report::Colour::Red,
                            "Still listed as failing: " + counted(summary.failing.size(), "test") + ".")) +
         "\n";
}

std::string render_json(const ReviewSummary& summary) {
  using report::json::array_of;
  std::vector<std::string> names;
  names.reserve(summary.review.tests.size());
  for (const suite::ReviewedTest& test : summary.review.tests) names.push_back(test.test.name);
  const auto file_of = [&](const FileOutcome& outcome) {
    return Json{{"file", outcome.name},
                {"edits", outcome.hunks},
                {"written", summary.has_written && !outcome.refusal},
                {"patch", report::json::text_or_null(outcome.patch)}};
  };
  const auto failure_of = [&](const auto& each) {
    return Json{
        {"test", names[each.first]}, {"code", each.second.code}, {"message", semantics::trim(each.second.message)}};
  };
  return report::json::document(
      {{"total", names.size()},
       {"causes", array_of(summary.review.causes.all(),
                           [&](const suite::Cause& cause) { return report::json::cause_of(cause, names); })},
       {"files", array_of(summary.decisions.outcomes(), file_of)},
       {"counts", summary.rerun ? Json(summary.rerun->counts) : Json::object()},
       {"failures", array_of(remainders_of(summary), failure_of)},
       {"notes", summary.notes}});
}

}  // namespace cli
