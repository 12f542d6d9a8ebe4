#include "checks/accept/accept.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "checks/accept/merge.hpp"
#include "checks/edit/comments.hpp"

namespace checks::accept {
namespace {

/// A reference such as `[[@LINE+2]]` or `expected-error@-1` goes wrong if a line is added between it and its target,
/// and only a new run of the tool could show that.
void refuse_to_cut_line_references(const semantics::Source& test, const std::vector<Hunk>& hunks) {
  const std::vector<std::pair<Line, Line>> references = line_references(test);
  for (const Hunk& hunk : references.empty() ? std::span<const Hunk>{} : hunks) {
    for (const semantics::Splice& splice : hunk.splices) {
      if (splice.begin != splice.end) continue;
      const Line below = test.line_of(Offset{splice.begin});
      const auto cut = std::ranges::find_if(references, [&](const auto& each) {
        return std::min(each.first, each.second) < below && below <= std::max(each.first, each.second);
      });
      if (cut != references.end())
        throw UserError(
            fmt::format("a check must be added between line {} and line {}, to which it refers by their distance",
                        cut->first.value(), cut->second.value()),
            "line-reference");
    }
  }
}

std::vector<const Hunk*> chosen(const std::vector<Hunk>& hunks, const std::vector<bool>& is_chosen) {
  std::vector<const Hunk*> result;
  for (std::size_t index = 0; index < hunks.size(); ++index) {
    if (is_chosen[index]) result.push_back(&hunks[index]);
  }
  return result;
}

Rewrite rewrite_for(const semantics::Source& test, const Proposal& proposal, const std::vector<bool>& is_accepted,
                    semantics::Deadline deadline) {
  const std::vector<Hunk>& hunks = proposal.hunks;
  const std::vector<const Hunk*> accepted = chosen(hunks, is_accepted);
  Rewrite rewrite{.before = test,
                  .after = {test.name(), with_hunks(test.text(), accepted)},
                  .calls = proposal.calls,
                  .deadline = deadline};
  for (const Hunk* hunk : accepted) rewrite.replaced.insert(hunk->replaced.begin(), hunk->replaced.end());
  for (const Hunk& hunk : hunks) {
    for (const Witness& witness : hunk.witnesses) rewrite.given_up.insert(witness.check);
  }
  if (accepted.size() < hunks.size())
    rewrite.completed = {test.name(), with_hunks(test.text(), chosen(hunks, std::vector(hunks.size(), true)))};
  return rewrite;
}

/// Gives each witness to the hunk that edits its check, or else to the nearest.
void hand_out(const std::vector<Witness>& witnesses, std::vector<Hunk>& hunks) {
  std::map<Line, Hunk*> by_line;
  for (Hunk& hunk : hunks) {
    by_line.emplace(hunk.line, &hunk);
    for (const Line line : hunk.replaced) by_line[line] = &hunk;
  }
  for (const Witness& witness : witnesses) {
    auto near = by_line.lower_bound(witness.check);
    if (near == by_line.end() ||
        (near != by_line.begin() && witness.check - std::prev(near)->first < near->first - witness.check))
      --near;
    // Such a witness is against all the edits.
    const bool is_general = witness.slip.kind == Slip::Kind::Old || witness.slip.kind == Slip::Kind::Unknown;
    for (Hunk& hunk : is_general ? std::span{hunks} : std::span{near->second, 1}) {
      if (hunk.concessions.empty()) hunk.concessions.insert(Concession::Weaker);
      hunk.witnesses.push_back(witness);
    }
  }
}

}  // namespace

Proposal propose(const semantics::Source& test, std::vector<Reader> calls, semantics::Deadline deadline) {
  if (const std::optional<Objection> objection = objection_to_file(test)) throw objection->error();
  std::list<Pair> pairs;
  std::vector<PlannedCall> planned;
  for (Reader& call : calls) {
    if (!call.output) continue;
    Pair& pair = pairs.emplace_back(test, call.options);
    pair.set_input({"input", std::string{*call.output}});
    const auto fails = [&] { return !pair.draft().passes(pair.input().text(), deadline); };
    if (const std::optional<UserError> log = pair.error_if_log(); log && fails())
      throw UserError{log->what(), log->code, log->hint};
    // Rewriting every check to suit a misread file would only hide the cause.
    if (const std::string note = pair.encoding_note(); !note.empty() && fails())
      throw UserError("the checks and the output are not saved in the same way", "encoding", note);
    if (call.old_input && !pair.set_old_input({"old input", std::string{*call.old_input}}, deadline))
      call.old_input.reset();
    const Plan& plan = planned.emplace_back(PlannedCall{pair.draft(), plan_for(pair, deadline)}).plan;
    call.old_output = plan.old_output;
    call.must_match.assign(plan.output_lines.begin(), plan.output_lines.end());
  }
  if (planned.empty()) return {};
  Merged merged = merge(planned);
  refuse_to_cut_line_references(test, merged.hunks);
  Proposal proposal{std::move(merged.hunks), std::move(calls)};
  if (proposal.hunks.empty()) return proposal;
  const std::vector all(proposal.hunks.size(), true);
  const std::optional<std::vector<Witness>>& known = planned.front().plan.witnesses;
  hand_out(planned.size() == 1 && known ? *known : witnesses_against(rewrite_for(test, proposal, all, deadline)),
           proposal.hunks);
  if (!merged.disputed || std::holds_alternative<ApprovedText>(pass_gate(rewrite_for(test, proposal, all, deadline))))
    return proposal;
  throw UserError(
      fmt::format(
          "the RUN lines that share the check on line {} now differ there, and have no prefixes that tell them apart",
          merged.disputed->value()),
      "shared-check", "Give each of them a prefix of its own, as in --check-prefixes=CHECK,FAST.");
}

std::string with_hunks(std::string_view test, const std::vector<const Hunk*>& hunks) {
  std::vector<semantics::Splice> splices;
  for (const Hunk* hunk : hunks) std::ranges::copy(hunk->splices, std::back_inserter(splices));
  // An insertion goes before a replacement that starts at the same place.
  std::ranges::stable_sort(splices, {}, &semantics::Splice::end);
  return semantics::spliced(test, std::move(splices));
}

ApprovedText approve(const semantics::Source& test, const Proposal& proposal, std::span<const Reader> elsewhere,
                     const std::vector<bool>& is_accepted, semantics::Deadline deadline) {
  Rewrite rewrite = rewrite_for(test, proposal, is_accepted, deadline);
  rewrite.elsewhere = elsewhere;
  std::variant<ApprovedText, Objection> result = pass_gate(rewrite);
  if (const Objection* objection = std::get_if<Objection>(&result)) throw objection->error();
  return std::get<ApprovedText>(std::move(result));
}

}  // namespace checks::accept
