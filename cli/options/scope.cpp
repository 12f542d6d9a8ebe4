#include "cli/options/scope.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/run_lines/shell.hpp"
#include "os/files.hpp"

namespace cli {
namespace {

using checks::rules::Rule;

/// An edit of a RUN line can give these findings on lines that have not changed.
bool follows_from_run_lines(Rule rule) {
  return rule == Rule::UnusedPrefix || rule == Rule::NoFileCheck || rule == Rule::UnpipedStderr;
}

std::vector<checks::rules::Fingerprint> fingerprints_in(const semantics::Source& test) {
  checks::rules::Selection selection;
  for (const auto& facts : checks::rules::all_rules)
    selection.set(facts.rule, follows_from_run_lines(facts.rule) ? checks::rules::Selection::Level::All
                                                                 : checks::rules::Selection::Level::Off);
  std::vector<checks::rules::Fingerprint> found;
  std::ranges::transform(checks::rules::apply_rules(test, {}, selection, {}).findings, std::back_inserter(found),
                         checks::rules::fingerprint_of);
  return found;
}

}  // namespace

Options ScopeOptions::table() {
  // With `--from-ref`, as in CI, pre-commit says here where the changes start.
  const std::string_view from = os::environment("PRE_COMMIT_FROM_REF");
  Option changed = text_option("changed", "[REV]",
                               "report only on lines that git says changed since REV (default: HEAD)", revision_);
  std::get<Option::Text>(changed.value).implied = from.empty() ? "HEAD" : from;
  return {list_option("exclude", "PATTERN,...", "skip the files and folders that match", excludes_), changed,
          text_option("baseline", "FILE", "leave out the findings that FILE lists", baseline_path_),
          text_option("write-baseline", "FILE", "list the findings in FILE, and not here", new_baseline_path_),
          switch_option("statistics", "print only the totals by rule", wants_only_totals_)};
}

bool ScopeOptions::is_used() const {
  return !excludes_.empty() || revision_ || !baseline_path_.empty() || writes_baseline() || wants_only_totals_;
}

void ScopeOptions::prepare(const std::filesystem::path& path) {
  if (writes_baseline() && (revision_ || !baseline_path_.empty()))
    throw checks::UserError("--write-baseline lists every finding, so it cannot go with --changed or --baseline");
  if (writes_baseline() || !baseline_path_.empty())
    baseline_.emplace(baseline_path_ + new_baseline_path_, writes_baseline());
  if (revision_) changed_.emplace(is_directory(path) ? path : absolute(path).parent_path(), *revision_);
}

bool ScopeOptions::excludes(const std::filesystem::path& file, const suite::Config& config) const {
  if (excludes_.empty() && config.excludes.empty()) return false;
  const std::filesystem::path here = std::filesystem::current_path();
  const std::filesystem::path whole = (here / file).lexically_normal();
  return suite::is_excluded(whole, excludes_, here) || suite::is_excluded(whole, config.excludes, config.folder);
}

std::size_t ScopeOptions::narrow(const std::filesystem::path& file,
                                 std::vector<checks::rules::QuotedFinding>& findings) const {
  if (findings.empty() || writes_baseline()) return 0;
  const std::size_t known = baseline_ ? drop_known(findings, baseline_->known_in(file)) : 0;
  if (!changed_ || findings.empty()) return known;
  std::set<semantics::Line> lines;
  for (const checks::rules::QuotedFinding& each : findings) {
    lines.insert(each.finding.line);
    lines.insert(each.finding.covered_lines.begin(), each.finding.covered_lines.end());
  }
  lines = changed_->among(file, std::move(lines));
  const auto has_changed = [&](semantics::Line line) { return lines.contains(line); };
  std::vector<checks::rules::QuotedFinding> elsewhere;
  std::erase_if(findings, [&](const checks::rules::QuotedFinding& each) {
    // A check that is gone leaves no changed line.
    if (each.finding.rule == Rule::Weakened || each.finding.rule == Rule::LostTest) return false;
    if (has_changed(each.finding.line) || std::ranges::any_of(each.finding.covered_lines, has_changed)) return false;
    if (follows_from_run_lines(each.finding.rule)) elsewhere.push_back(each);
    return true;
  });
  const std::optional<std::string> old_text = elsewhere.empty() ? std::nullopt : changed_->old_text(file);
  if (!old_text) return known;
  drop_known(elsewhere, fingerprints_in({file, *old_text}));
  std::ranges::move(elsewhere, std::back_inserter(findings));
  std::ranges::stable_sort(findings, {}, [](const checks::rules::QuotedFinding& each) { return each.finding.line; });
  return known;
}

void ScopeOptions::finish(std::vector<checks::rules::FileFindings> reviews, report::FindingsReport& report) {
  report.shows_only_totals = wants_only_totals_;
  if (writes_baseline()) {
    drop_findings_on_shared_check_files(reviews);
    // A test with parts that split-file cuts out has several entries.
    std::map<std::string, checks::rules::FileFindings> by_file;
    for (checks::rules::FileFindings& review : reviews) {
      if (review.file.empty()) continue;
      report.in_baseline += review.findings.size();
      checks::rules::FileFindings& whole = by_file[review.file];
      std::ranges::move(std::exchange(review.findings, {}), std::back_inserter(whole.findings));
      whole.applied |= review.applied;
    }
    for (const auto& [file, review] : by_file) baseline_->set(file, review);
    baseline_->write();
    report.notes.push_back(fmt::format("Wrote {}. To see only new findings, add `--baseline {}`.", new_baseline_path_,
                                       checks::shell_word(new_baseline_path_)));
  }
  report.add(std::move(reviews));
}

}  // namespace cli
