#include "cli/review/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "cli/options/lit.hpp"
#include "report/patch.hpp"
#include "report/review/review.hpp"
#include "report/run/run.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"
#include "suite/patch_path.hpp"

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
  return Remainder{"needs-force", "the patch needs its own yes, or --force. " + report::describe_concessions(forced) +
                                      report::describe_untried(file)};
}

Remainder remainder_for(const checks::UserError& error) {
  const std::string message = error.what();
  return {error.code, error.hint.empty() ? message : message + ". " + error.hint};
}

std::map<std::size_t, Remainder> remainders_of(const ReviewSummary& summary) {
  std::map<std::size_t, Remainder> remainders;
  for (const suite::ReviewedFile& file : summary.review.files) {
    const std::optional<Remainder> remainder =
        file.refusal ? remainder_for(*file.refusal) : undecided_or_rejected(file);
    for (const std::size_t test : file.tests) {
      if (remainder) remainders.emplace(test, *remainder);
    }
  }
  const std::set<std::size_t> failing = summary.failing();
  for (const std::size_t index : failing) {
    if (const std::optional<checks::UserError>& obstacle = summary.review.tests[index].record.obstacle) {
      remainders[index] = remainder_for(*obstacle);
    } else if (summary.reruns.contains(index)) {
      remainders.try_emplace(index,
                             Remainder{"fails", "it still fails under lit; `whycheck review` takes its new output"});
    }
  }
  std::erase_if(remainders, [&](const auto& each) { return !failing.contains(each.first); });
  return remainders;
}

std::map<std::string, std::size_t> verdicts_of(const ReviewSummary& summary) {
  std::map<std::string, std::size_t> counts;
  for (const suite::Rerun& rerun : summary.reruns | std::views::values) ++counts[rerun.verdict];
  return counts;
}

std::string tally(const ReviewSummary& summary) {
  std::size_t files = 0;
  std::size_t hunks = 0;
  for (const suite::ReviewedFile& file : summary.review.files) {
    if (!file.new_text) continue;
    ++files;
    hunks += file.count(Decision::Accepted);
  }
  if (files == 0) return "Nothing was written.\n";
  return fmt::format(
      fmt::runtime(summary.has_written ? "Wrote {} in {}.\n" : "The patch has {} in {}. Nothing was written.\n"),
      counted(hunks, "edit"), counted(files, "file"));
}

}  // namespace

std::set<std::size_t> ReviewSummary::failing() const {
  std::set<std::size_t> tests;
  for (std::size_t index = 0; index < review.tests.size(); ++index) {
    if (reruns.contains(index) ? reruns.at(index).entry.fails : !review.tests[index].is_bystander) tests.insert(index);
  }
  return tests;
}

std::string patch_of(const suite::ReviewedFile& file) {
  if (!file.new_text) return {};
  return report::make_patch(suite::patch_path(shown_path(file.source.name())), file.new_text->before(),
                            file.new_text->after());
}

std::string render_text(const ReviewSummary& summary, const report::Style& style, bool lists_causes) {
  std::string text;
  for (const std::string& note : summary.notes) text += style.wrap(semantics::printable(note), 0);
  if (summary.review.tests.empty()) return text;
  if (lists_causes)
    text += report::render_basis(summary.review.diffs(), style) +
            report::render_alarms(summary.review.causes, summary.names, style, report::Extent::Whole) +
            report::render_causes(summary.review.causes, summary.names, style, report::Extent::Whole);
  std::string left;
  std::size_t open = 0;
  std::size_t errors = 0;
  constexpr std::size_t most_errors_named = 5;
  for (const auto& [test, remainder] : remainders_of(summary)) {
    if (remainder.code == "open") {
      ++open;
    } else if (!summary.review.tests[test].record.errors.empty() && ++errors > most_errors_named) {
      continue;
    } else {
      left += style.wrap(semantics::printable(summary.names[test] + ": " + remainder.message), 4).substr(2);
    }
  }
  if (errors > most_errors_named)
    left += fmt::format("  ... and {} in which a tool fails; they are among the causes.\n",
                        counted(errors - most_errors_named, "more test"));
  if (!left.empty()) text += style.paint(report::Colour::Bold, "Left as failing:") + "\n" + left + "\n";
  text += tally(summary);
  if (!summary.reruns.empty()) text += "lit then ran " + report::count_line(verdicts_of(summary)) + "\n";
  if (open > 0)
    text += fmt::format("To decide on the edits of {}, run `whycheck review{}` on a terminal, or add --accept N,M.\n",
                        counted(open, "test"), semantics::printable(summary.state_flag));
  if (!summary.has_written) return text;
  return text +
         (summary.failing().empty()
              ? style.paint(report::Colour::Green, "No failure is left.")
              : style.paint(report::Colour::Red,
                            "Still listed as failing: " + counted(summary.failing().size(), "test") + ".")) +
         "\n";
}

std::string render_json(const ReviewSummary& summary) {
  using report::json::array_of;
  std::vector<std::string> names;
  names.reserve(summary.review.tests.size());
  for (const suite::ReviewedTest& test : summary.review.tests)
    names.push_back(test.entry.test.name.empty() ? test.entry.test.file.native() : test.entry.test.name);
  std::vector<const suite::ReviewedFile*> edited;
  for (const suite::ReviewedFile& file : summary.review.files) {
    if (file.count(Decision::Accepted) > 0) edited.push_back(&file);
  }
  const auto file_of = [&](const suite::ReviewedFile* file) {
    return Json{{"file", shown_path(file->source.name())},
                {"edits", file->count(Decision::Accepted)},
                {"written", summary.has_written && file->new_text},
                {"patch", report::json::text_or_null(patch_of(*file))}};
  };
  const auto failure_of = [&](const auto& each) {
    return Json{
        {"test", names[each.first]}, {"code", each.second.code}, {"message", semantics::trim(each.second.message)}};
  };
  return report::json::document(
      {{"total", std::ranges::count(summary.review.tests, false, &suite::ReviewedTest::is_bystander)},
       {"causes", array_of(summary.review.causes.all,
                           [&](const suite::Cause& cause) { return report::json::cause_of(cause, names); })},
       {"suspects", report::json::suspects_of(summary.review.causes, names)},
       {"files", array_of(edited, file_of)},
       {"counts", verdicts_of(summary)},
       {"failures", array_of(remainders_of(summary), failure_of)},
       {"diffs", report::json::counts_of(summary.review.diffs())},
       {"notes", summary.notes}});
}

}  // namespace cli
