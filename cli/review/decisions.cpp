#include "cli/review/decisions.hpp"

#include <algorithm>

#include "cli/options/lit.hpp"
#include "suite/replace_file.hpp"

namespace cli {

using Decision = suite::ReviewedHunk::Decision;

namespace {

Decisions::Rejected entries_for(HunkRef hunk, const Decisions::Rejected& rejected) {
  Decisions::Rejected entries;
  for (const std::set<std::string>* marks : {&hunk.state().marks, &hunk.state().other_marks}) {
    for (const std::string& mark : *marks) {
      if (rejected.contains({hunk.file->source.name(), mark})) entries.emplace(hunk.file->source.name(), mark);
    }
  }
  return entries;
}

}  // namespace

Decisions::Decisions(suite::Review& review, const Rejected& rejected) : review_(review) {
  for (suite::ReviewedFile& file : review.files) {
    for (std::size_t index = 0; index < file.hunks.size(); ++index) {
      if (!entries_for({&file, index}, rejected).empty()) file.states[index].decision = Decision::Rejected;
      for (const std::size_t cause : file.states[index].causes) by_cause_[cause].push_back({&file, index});
    }
  }
}

std::vector<HunkRef> Decisions::hunks_of(std::size_t cause, Decision decision) const {
  const auto found = by_cause_.find(cause);
  std::vector<HunkRef> hunks = found != by_cause_.end() ? found->second : std::vector<HunkRef>{};
  std::erase_if(hunks, [&](HunkRef hunk) { return hunk.file->is_closed || hunk.state().decision != decision; });
  return hunks;
}

std::vector<std::size_t> Decisions::awaited_by(HunkRef hunk) const {
  std::vector<std::size_t> causes;
  std::ranges::set_difference(hunk.state().causes, accepted_causes_, std::back_inserter(causes));
  return causes;
}

void Decisions::close(suite::ReviewedFile& file, bool writes) {
  if (std::exchange(file.is_closed, true) || file.count(Decision::Accepted) == 0) return;
  try {
    const checks::ApprovedText text = file.approved();
    if (writes)
      suite::write_checks(shown_path(file.source.name()), text,
                          file.may_break_untried() ? suite::Untried::Allow : suite::Untried::Refuse);
    file.new_text = text;
  } catch (const checks::UserError& refusal) {
    file.refusal = checks::UserError{std::string{"nothing was written: "} + refusal.what(), refusal.code, refusal.hint};
  }
}

void Decisions::close_all(bool writes) {
  for (suite::ReviewedFile& file : review_.files) close(file, writes);
}

Decisions::Snapshot Decisions::snapshot() const {
  Snapshot snapshot{{}, accepted_causes_};
  for (const suite::ReviewedFile& file : review_.files) {
    for (const suite::ReviewedHunk& state : file.states) snapshot.decisions.push_back(state.decision);
  }
  return snapshot;
}

void Decisions::restore(const Snapshot& snapshot) {
  accepted_causes_ = snapshot.accepted_causes;
  auto decision = snapshot.decisions.begin();
  for (suite::ReviewedFile& file : review_.files) {
    for (suite::ReviewedHunk& state : file.states) state.decision = *decision++;
  }
}

Decisions::Rejected Decisions::rejected(const Rejected& earlier) const {
  Rejected all = earlier;
  for (suite::ReviewedFile& file : review_.files) {
    const std::string& name = file.source.name();
    all.erase(all.lower_bound({name, ""}), all.lower_bound({name + '\0', ""}));
    for (std::size_t index = 0; index < file.hunks.size(); ++index) {
      if (file.states[index].decision != Decision::Rejected) continue;
      // A change that has come to its line since was not rejected with it.
      Rejected entries = entries_for({&file, index}, earlier);
      for (const std::string& mark : entries.empty() ? file.states[index].marks : std::set<std::string>{})
        entries.emplace(name, mark);
      all.merge(entries);
    }
  }
  return all;
}

}  // namespace cli
