#include "oracle/repair/fix.hpp"

#include <algorithm>
#include <optional>
#include <set>

namespace oracle {
namespace {

using semantics::CheckFile;
using semantics::DirectiveId;
using semantics::Line;

/// The same written directive, as another set of options reads the file.
std::optional<DirectiveId> counterpart(const CheckFile& other, const semantics::Directive& directive) {
  for (const DirectiveId id : other.directives.ids()) {
    if (other.directives[id].line == directive.line && other.directives[id].prefix == directive.prefix) return id;
  }
  return std::nullopt;
}

/// A repaired file, and what is still wrong with it.
struct Progress {
  Draft draft;
  Explanation explanation;
  Repair repair;
  std::vector<Line> shared_with;
};

class Fixer {
 public:
  explicit Fixer(const FixRequest& request) : request_(request) {}

  Fix fix() {
    Fix fix{.outcome = Fix::Outcome::Repaired};
    std::set<Line> shared_with;
    std::optional<Progress> last;
    // Each repair leaves fewer causes or a later error, so this ends.
    while (!last || last->explanation.verdict != Verdict::Pass) {
      last = mend_one(last ? last->draft : request_.draft, last ? last->explanation : request_.explanation);
      if (!last) return {.outcome = is_late() ? Fix::Outcome::Unknown : Fix::Outcome::NoRepair};
      fix.repairs.push_back(last->repair);
      shared_with.insert(last->shared_with.begin(), last->shared_with.end());
    }
    fix.text = last->draft.saved().text();
    fix.shared_with.assign(shared_with.begin(), shared_with.end());
    return fix;
  }

 private:
  /// The cheapest repair of the first cause that makes the file pass, or failing that brings it closer.
  std::optional<Progress> mend_one(const Draft& draft, const Explanation& explanation) {
    const Cause& cause = explanation.causes.front();
    const semantics::Directive& culprit = draft.file().directives[cause.directive];
    std::vector<std::pair<Draft, DirectiveId>> readings;
    std::vector<Line> shared_with;
    for (const OtherRun& run : request_.other_runs) {
      Draft reading{draft.saved(), run.options};
      const auto id = counterpart(reading.file(), culprit);
      if (!id) continue;
      shared_with.push_back(run.line);
      if (reading.is_valid()) readings.emplace_back(std::move(reading), *id);
    }

    std::optional<Progress> closer;
    for (const Proposal& proposal : propose(draft, request_.input, explanation.assignment, cause)) {
      if (is_late()) break;
      const auto suits = [&](const auto& reading) {
        return proposal.keeps_strength(reading.first.file(), reading.second) &&
               reading.first.with(proposal.splices).is_valid();
      };
      if (!proposal.keeps_strength(draft.file(), cause.directive) || !std::ranges::all_of(readings, suits)) continue;
      Draft next = draft.with(proposal.splices);
      if (!next.is_valid() ||
          (!proposal.source.empty() && next.file().directives[cause.directive].pattern.source() != proposal.source))
        continue;
      const Repair repair{proposal.kind, culprit.line};
      if (next.passes(request_.input.text(), request_.deadline))
        return Progress{std::move(next), {.verdict = Verdict::Pass}, repair, shared_with};
      if (closer) continue;
      Explanation rest = find_pitfall(next.file(), request_.input, request_.deadline);
      if (is_closer(explanation, draft, rest, next))
        closer = Progress{std::move(next), std::move(rest), repair, shared_with};
      // With several causes, no one repair can be enough.
      if (closer && explanation.causes.size() > 1 && proposal.kind != RepairKind::Reorder) break;
    }
    return closer;
  }

  [[nodiscard]] bool is_closer(const Explanation& before, const Draft& old_draft, const Explanation& after,
                               const Draft& new_draft) const {
    if (after.verdict != Verdict::Pitfall || after.causes.empty() ||
        (!after.doubts.empty() && !request_.despite_doubts))
      return false;
    // Counted from the end, since repairs add directives only above an error.
    const auto left_after = [](const Explanation& explanation, const Draft& draft) {
      return draft.file().directives.end_id() - explanation.greedy.errors.front().step.directive;
    };
    return std::pair{after.causes.size(), left_after(after, new_draft)} <
           std::pair{before.causes.size(), left_after(before, old_draft)};
  }

  [[nodiscard]] bool is_late() const { return semantics::has_passed(request_.deadline); }

  const FixRequest& request_;
};

}  // namespace

Fix find_fix(const FixRequest& request) try {
  switch (request.explanation.verdict) {
    case Verdict::Pass: return {.outcome = Fix::Outcome::Passing};
    case Verdict::Mismatch: return {.outcome = Fix::Outcome::Mismatch};
    case Verdict::Unknown: return {.outcome = Fix::Outcome::Unknown};
    case Verdict::Pitfall: break;
  }
  if (!request.explanation.doubts.empty() && !request.despite_doubts) return {.outcome = Fix::Outcome::Doubtful};
  return request.explanation.causes.empty() ? Fix{} : Fixer{request}.fix();
} catch (const semantics::LimitReached&) {
  return {.outcome = Fix::Outcome::Unknown};
}

}  // namespace oracle
