#include "cli/review/decisions.hpp"

#include <algorithm>

#include "cli/options/lit.hpp"
#include "suite/replace_file.hpp"

namespace cli {

using Decision = suite::ReviewedHunk::Decision;

Decisions::Decisions(suite::Review& review, const Rejected& rejected) : review_(review) {
  for (suite::ReviewedFile& file : review.files) {
    for (std::size_t index = 0; index < file.hunks.size(); ++index) {
      if (!rejected.empty() && rejected.contains({file.source.name(), file.text_of_hunk(index)}))
        file.states[index].decision = Decision::Rejected;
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

Decisions::Rejected Decisions::rejected(Rejected earlier) const {
  for (const suite::ReviewedFile& file : review_.files) {
    const std::string& name = file.source.name();
    earlier.erase(earlier.lower_bound({name, ""}), earlier.lower_bound({name + '\0', ""}));
    for (std::size_t index = 0; index < file.hunks.size(); ++index) {
      if (file.states[index].decision == Decision::Rejected) earlier.emplace(name, file.text_of_hunk(index));
    }
  }
  return earlier;
}

}  // namespace cli
