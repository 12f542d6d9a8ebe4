#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "checks/run_lines/shell.hpp"
#include "report/findings/findings.hpp"
#include "report/wording.hpp"
#include "semantics/option_flags.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

using checks::rules::Finding;
using checks::rules::Woken;
using semantics::printable;
using wording::counted;

/// A short list needs no totals.
std::string totals_of(const FindingsReport& report) {
  constexpr std::size_t fewest_findings = 3;
  std::string text;
  if (report.findings.size() < fewest_findings && !report.shows_only_totals) return text;
  for (const auto& [rule, count] : report.totals()) text += fmt::format("{:7}  {}\n", count, rule);
  return text;
}

}  // namespace

std::string place_of(const ListedFinding& each) {
  return fmt::format("{}:{}:{}", printable(each.file), each.finding().line.value(), each.finding().column);
}

std::string reproducer_of(const ListedFinding& each) {
  if (each.reproducer_path.empty()) return {};
  if (each.finding().rule == checks::rules::Rule::Weakened)
    return "  the wrong output: " + printable(each.reproducer_path) + "\n";
  checks::Command words{"whycheck", "explain", each.file, "--input-file", each.reproducer_path};
  std::ranges::copy(as_flags(each.finding().options), std::back_inserter(words));
  return "  reproduce: " + printable(checks::shell_line(words)) + "\n";
}

std::string summary_of(const FindingsReport& report) {
  const auto count = [&](auto is_counted) {
    return static_cast<std::size_t>(std::ranges::count_if(report.findings, is_counted, &ListedFinding::finding));
  };
  std::string text =
      fmt::format("{} in {}", report.findings.empty() ? "No findings" : counted(report.findings.size(), "finding"),
                  counted(report.files, "file"));
  if (const std::size_t failing = count([](const Finding& each) { return each.woken == Woken::Fails; }); failing > 0)
    text += fmt::format("; mending {} makes the test fail",
                        failing == report.findings.size() && failing == 1
                            ? "it"
                            : fmt::format("{} of them", failing == 1 ? "one" : fmt::format("any one of {}", failing)));
  if (const std::size_t sure = count([](const Finding& each) { return each.mend.is_sure; }); sure > 0)
    text += fmt::format("; `whycheck lint --fix` can mend {}", sure);
  if (!report.fixed.empty()) text += fmt::format("; {} mended", report.fixed.size());
  if (report.in_baseline > 0) text += fmt::format("; {} in the baseline", report.in_baseline);
  if (!report.unreadable.empty())
    text += fmt::format("; {} could not be handled", counted(report.unreadable.size(), "path"));
  return text + ".";
}

std::string remarks_of(const FindingsReport& report, const Style& style) {
  std::string text;
  for (const ListedFinding& each : report.fixed)
    text += fmt::format("{}: mended [{}]\n", place_of(each), facts_of(each.finding().rule).id);
  for (const suite::Unreadable& each : report.unreadable)
    text += style.paint(Colour::Bold, printable(each.path.native()) + ": ") + style.paint(Colour::Red, "error: ") +
            printable(each.reason) + "\n";
  for (const std::string& note : report.notes) text += style.wrap("note: " + printable(note), 0);
  if (std::ranges::any_of(report.findings, [](const ListedFinding& each) {
        return !each.finding().reproducer.empty() && each.reproducer_path.empty();
      }))
    text += "note: --reproducers FOLDER writes the outputs that show this.\n";
  return text + (report.mutants ? render_mutants(*report.mutants, style) : "") + render_grades(report.graded, style);
}

void FindingsReport::add(std::vector<checks::rules::FileFindings> reviews) {
  drop_findings_on_shared_check_files(reviews);
  for (checks::rules::FileFindings& review : reviews) {
    std::map<std::tuple<std::string, bool, bool>, std::size_t> firsts;
    for (checks::rules::QuotedFinding& quoted_finding : review.findings) {
      const Finding& finding = quoted_finding.finding;
      const auto [first, is_new] =
          firsts.try_emplace({describe(finding), finding.is_weak, finding.mend.is_sure}, findings.size());
      if (is_new || !finding.reproducer.empty()) {
        findings.push_back({review.file, std::move(quoted_finding)});
      } else if (ListedFinding& listed = findings[first->second];
                 finding.line != (listed.repeats.empty() ? listed.finding().line : listed.repeats.back())) {
        listed.repeats.push_back(finding.line);
      }
    }
    for (const std::string& note : review.notes) notes.push_back(review.file + ": " + note + ".");
  }
  std::ranges::stable_sort(findings, {}, [](const ListedFinding& each) {
    return std::tuple<bool, bool, const std::string&>{each.finding().is_weak,
                                                      each.finding().woken != checks::rules::Woken::Fails, each.file};
  });
}

std::vector<std::pair<std::string_view, std::size_t>> FindingsReport::totals() const {
  std::map<std::string_view, std::size_t> counts;
  for (const ListedFinding& each : findings) ++counts[facts_of(each.finding().rule).id];
  std::vector<std::pair<std::string_view, std::size_t>> sorted{counts.begin(), counts.end()};
  std::ranges::stable_sort(sorted, std::greater{}, [](const auto& total) { return total.second; });
  return sorted;
}

std::string describe(const ListedFinding& each) {
  constexpr std::size_t most_named = 8;
  std::vector<std::size_t> lines;
  for (const semantics::Line line : each.repeats | std::views::take(most_named)) lines.push_back(line.value());
  if (lines.empty()) return describe(each.finding());
  return fmt::format(
      "{} The same is on {} {}{}.", describe(each.finding()), lines.size() == 1 ? "line" : "lines",
      fmt::join(lines, ", "),
      each.repeats.size() > most_named ? fmt::format(" and {} more", each.repeats.size() - most_named) : "");
}

std::string describe(const Finding& finding) {
  if (finding.woken == Woken::Untried) return finding.message;
  const std::string_view how =
      finding.rule == checks::rules::Rule::UnusedPrefix ? "With the prefix enabled" : "With that mended";
  return fmt::format("{} {}, the test {}.", finding.message, how,
                     finding.woken == Woken::Fails ? "FAILS" : "still passes");
}

std::string_view severity_of(const Finding& finding) {
  if (finding.is_weak) return "note";
  return facts_of(finding.rule).severity == checks::rules::Severity::Error ? "error" : "warning";
}

std::string render_summary(const FindingsReport& report, const Style& style) {
  return remarks_of(report, style) + totals_of(report) +
         (report.findings.empty() && !report.graded.empty() ? "" : style.wrap(summary_of(report), 0));
}

std::string render_text(const FindingsReport& report, const Style& style) {
  if (report.shows_only_totals) return render_summary(report, style);
  std::string text;
  for (const ListedFinding& each : report.findings) {
    const std::string_view severity = severity_of(each.finding());
    const checks::rules::RuleFacts& facts = facts_of(each.finding().rule);
    text += fmt::format("{} {} {} [{}]\n{}\n", style.paint(Colour::Bold, place_of(each) + ":"),
                        style.paint(severity == "error" ? Colour::Red : Colour::Yellow, std::string{severity} + ":"),
                        facts.summary, facts.id,
                        pointing_at(each.quoted_finding.line, each.finding().column, 4, style, Colour::Green) +
                            style.wrap(printable(describe(each)), 2) + reproducer_of(each));
  }
  return text + render_summary(report, style);
}

std::string render_rules() {
  std::string text;
  for (const checks::rules::RuleFacts& facts : checks::rules::all_rules) {
    text += fmt::format("{:21} {:8} {:6} {:4} {}\n", facts.id, severity_of({facts.rule}),
                        facts.needs_output() ? "audit" : "lint", facts.is_default ? "on" : "off", facts.summary);
  }
  return text;
}

}  // namespace report
