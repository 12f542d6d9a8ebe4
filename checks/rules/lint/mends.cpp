#include "checks/rules/lint/mends.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

namespace checks::rules {
namespace {

using semantics::Line;

/// Only the first sure mend of each line is made at a time, since two could overlap.
class FirstMends {
 public:
  /// Tells whether it took the finding's mend.
  bool take(const Finding& finding) {
    if (!finding.mend.is_sure || !lines_.insert(finding.line).second) return false;
    std::ranges::copy(finding.mend.splices, std::back_inserter(splices));
    return true;
  }
  [[nodiscard]] bool has(Line line) const { return lines_.contains(line); }

  std::vector<semantics::Splice> splices;

 private:
  std::set<Line> lines_;
};

}  // namespace

void withdraw_harmful_mends(const TestFile& test, std::vector<Finding>& findings) {
  while (true) {
    FirstMends mends;
    for (const Finding& finding : findings) mends.take(finding);
    if (mends.splices.empty()) return;
    const auto verdict = pass_gate({test.source, test.editor.apply(mends.splices)});
    const Objection* objection = std::get_if<Objection>(&verdict);
    if (objection == nullptr) return;
    // If the fault is on a line that was not mended, there is no telling which mend is safe.
    const bool is_own = mends.has(objection->line);
    const std::string reason = objection->kind != Objection::Kind::Refused
                                   ? objection->error().what()
                                   : "FileCheck would then stop at " +
                                         (is_own ? "this line" : "line " + std::to_string(objection->line.value())) +
                                         ": " + objection->detail;
    for (Finding& finding : findings) {
      if (!finding.mend.is_sure || (is_own && finding.line != objection->line)) continue;
      finding.mend.is_sure = false;
      finding.message += " `lint --fix` leaves it, since " + reason + ".";
    }
  }
}

std::optional<MendedFile> mend_file(const semantics::Source& saved, FileFindings findings, const Selection& selection,
                                    const Narrowing& narrow) {
  // Once mended, a check can show another fault: `CHECK {{\d}}` first gets its colon, and then `[0-9]`. So repeat.
  constexpr int most_rounds = 8;
  semantics::Source text = saved;
  std::vector<QuotedFinding> mended;
  for (int round = 0; round < most_rounds; ++round) {
    FirstMends mends;
    std::ranges::copy_if(findings.findings, std::back_inserter(mended),
                         [&](const QuotedFinding& each) { return mends.take(each.finding); });
    if (mends.splices.empty()) break;
    text = Editor{text}.apply(std::move(mends.splices));
    findings = apply_rules(text, {}, selection, {});
    narrow(findings.findings);
  }
  if (mended.empty()) return std::nullopt;
  auto verdict = pass_gate({saved, std::move(text)});
  if (std::holds_alternative<Objection>(verdict)) return std::nullopt;
  return MendedFile{std::get<ApprovedText>(std::move(verdict)), std::move(mended), std::move(findings)};
}

std::optional<MendedFile> mend_passing(const semantics::Source& saved, FileFindings findings,
                                       const std::vector<Reader>& calls, std::span<const Reader> elsewhere,
                                       semantics::Deadline deadline) {
  std::vector<std::size_t> chosen;
  std::set<Line> lines;
  for (std::size_t index = 0; index < findings.findings.size(); ++index) {
    const Finding& finding = findings.findings[index].finding;
    if (finding.woken == Woken::Passes && !finding.is_weak && (finding.mend.is_sure || finding.mend.is_sure_if_met) &&
        lines.insert(finding.line).second)
      chosen.push_back(index);
  }
  const auto approve = [&](std::span<const std::size_t> indices) -> std::optional<ApprovedText> {
    std::vector<semantics::Splice> splices;
    for (const std::size_t index : indices)
      std::ranges::copy(findings.findings[index].finding.mend.splices, std::back_inserter(splices));
    auto verdict = pass_gate({.before = saved,
                              .after = Editor{saved}.apply(std::move(splices)),
                              .calls = calls,
                              .elsewhere = elsewhere,
                              .deadline = deadline});
    ApprovedText* text = std::get_if<ApprovedText>(&verdict);
    return text != nullptr && text->untried().empty() ? std::optional{std::move(*text)} : std::nullopt;
  };
  std::optional<ApprovedText> text = chosen.empty() ? std::nullopt : approve(chosen);
  // Two mends can each pass alone and fail together, as when both checks want one line.
  for (const std::size_t index : text ? std::vector<std::size_t>{} : std::exchange(chosen, {})) {
    chosen.push_back(index);
    if (std::optional<ApprovedText> more = approve(chosen)) {
      text = std::move(more);
    } else {
      chosen.pop_back();
    }
  }
  if (!text) return std::nullopt;
  MendedFile file{std::move(*text)};
  for (const std::size_t index : chosen) file.mended.push_back(std::move(findings.findings[index]));
  return file;
}

}  // namespace checks::rules
