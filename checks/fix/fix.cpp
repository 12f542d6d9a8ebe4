#include "checks/fix/fix.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "checks/edit/blocks.hpp"
#include "checks/edit/comments.hpp"
#include "checks/fix/counterfactual.hpp"

namespace checks {
namespace {

using semantics::CheckFile;
using semantics::DirectiveId;
using semantics::Line;
using semantics::Source;

/// Finds `directive` in `other`, which is the same file parsed with another RUN line's options.
std::optional<DirectiveId> counterpart(const CheckFile& other, const semantics::Directive& directive) {
  for (const DirectiveId id : other.directives.ids()) {
    if (other.directives[id].line == directive.line && other.directives[id].prefix == directive.prefix) return id;
  }
  return std::nullopt;
}

std::vector<Reader> other_readers(const FixRequest& request) {
  const Reader own{request.draft.file().options};
  return unseen_readers(request.draft.saved(), {&own, 1}, request.elsewhere);
}

/// The input without the lines that have misled FileCheck, if the checks pass on that. A repair must catch what they
/// catch there.
std::shared_ptr<const oracle::OldOutput> without_decoys(const FixRequest& request) {
  oracle::Diff diff;
  for (const oracle::Cause& cause : request.explanation.causes) {
    if (cause.taken)
      diff.edits.push_back({.op = oracle::Edit::Op::Extra, .line = request.input.line_of(cause.taken->span.begin)});
  }
  oracle::OldOutput old = undone(request.input, diff, request.draft.file().options.blanks());
  old.is_wrong = false;
  return request.draft.passes(old.text.text(), request.deadline)
             ? std::make_shared<const oracle::OldOutput>(std::move(old))
             : nullptr;
}

/// Completes `fix` with the repaired text, if the gate approves that.
std::optional<Fix> approved(const FixRequest& request, const Source& repaired, Fix fix) {
  auto verdict =
      pass_gate({.before = request.draft.saved(),
                 .after = repaired,
                 .calls = {{.options = request.draft.file().options,
                            .output = request.input.text(),
                            .old_output = request.force || !fix.accepts.empty() ? nullptr : without_decoys(request)}},
                 .elsewhere = request.elsewhere,
                 .deadline = request.deadline});
  if (std::holds_alternative<Objection>(verdict)) return std::nullopt;
  fix.outcome = fix.accepts.empty() || request.force ? Fix::Outcome::Repaired : Fix::Outcome::NeedsForce;
  fix.text = std::get<ApprovedText>(std::move(verdict));
  return fix;
}

/// A file after one more repair, and what is still wrong with it.
struct Progress {
  Draft draft;
  oracle::Explanation explanation;
  Repair repair;
};

/// Applies repairs of some kinds to a file, one cause at a time.
class Fixer {
 public:
  Fixer(const FixRequest& request, std::set<RepairKind> kinds)
      : request_(request), others_(other_readers(request)), kinds_(std::move(kinds)) {}

  /// A repair that passes on the input and on each counterfactual.
  std::optional<Fix> right_all_along() && {
    is_cautious_ = true;
    if (!repair_input() || !accepts_.empty()) return std::nullopt;
    // With three DAGs that look alike, making one more specific may fix this order of the output, while the other two
    // still clash in another order. So go on repairing against each reordered variant that fails.
    constexpr std::size_t most_rounds = 8;
    for (std::size_t round = 0; round < most_rounds; ++round) {
      const auto failed = std::ranges::find_if(counterfactuals_, [&](const auto& each) { return !passes(each.input); });
      if (failed == counterfactuals_.end()) return finish();
      if (failed->kind != Counterfactual::Kind::Reordered) break;
      kinds_.erase(RepairKind::Reorder);
      const Source reordered{request_.input.name(), failed->input};
      const oracle::Explanation explanation = oracle::find_pitfall(draft().file(), reordered, request_.deadline);
      if (!is_repairable(explanation) || !repair(reordered, explanation)) break;
    }
    return std::nullopt;
  }

  /// A repair that passes on the input, even if it fails on a counterfactual. The result lists the output that it
  /// accepts.
  std::optional<Fix> for_this_input() && {
    if (!repair_input()) return std::nullopt;
    for (const Counterfactual& each : counterfactuals_) {
      // Of two lines that look alike, naming one is enough.
      if (passes(each.input) || (each.kind == Counterfactual::Kind::WithoutRival && !accepts_.empty())) continue;
      const bool is_order = each.kind == Counterfactual::Kind::Reordered;
      accepts_.insert(
          {is_order ? AcceptedOutput::Kind::Order : AcceptedOutput::Kind::Line, each.lines.front(), each.lines.back()});
    }
    return finish();
  }

 private:
  [[nodiscard]] const Draft& draft() const { return last_ ? last_->draft : request_.draft; }
  [[nodiscard]] bool passes(std::string_view input) const { return draft().passes(input, request_.deadline); }

  [[nodiscard]] std::optional<Fix> finish() const {
    return approved(request_, draft().saved(), {.repairs = repairs_, .accepts = {accepts_.begin(), accepts_.end()}});
  }

  bool repair_input() { return repair(request_.input, request_.explanation); }

  /// Repairs the first cause again and again until FileCheck passes on `input`. The loop ends because each repair
  /// leaves fewer causes, or moves the first error down.
  bool repair(const Source& input, const oracle::Explanation& first) {
    for (const oracle::Explanation* explanation = &first; explanation->verdict != oracle::Verdict::Pass;
         explanation = &last_->explanation) {
      const oracle::Cause& cause = explanation->causes.front();
      std::vector<Counterfactual> others;
      if (&input == &request_.input)
        others = counterfactuals(draft().file(), input, explanation->assignment, cause, request_.deadline);
      std::optional<Progress> next = repair_first_cause(input, *explanation, others);
      if (!next) return false;
      if (cause.taken && &input == &request_.input &&
          (next->repair.kind == RepairKind::StepOver || moves_capture_along_line(input, cause) ||
           is_doubled_line(input, explanation->assignment, cause))) {
        const Line line = input.line_of(cause.taken->span.begin);
        accepts_.insert({AcceptedOutput::Kind::Line, line, line});
      }
      std::ranges::move(others, std::back_inserter(counterfactuals_));
      repairs_.push_back(next->repair);
      last_ = std::move(next);
    }
    return true;
  }

  /// The cheapest repair of the first cause that makes the file pass, or failing that brings it closer.
  [[nodiscard]] std::optional<Progress> repair_first_cause(const Source& input, const oracle::Explanation& explanation,
                                                           const std::vector<Counterfactual>& others) const {
    const oracle::Cause& cause = explanation.causes.front();
    const semantics::Directive& culprit = draft().file().directives[cause.directive];
    std::vector<std::pair<Draft, DirectiveId>> readings;
    for (const Reader& run : others_) {
      Draft reading{draft().saved(), run.options};
      const auto id = counterpart(reading.file(), culprit);
      if (id && reading.is_valid()) readings.emplace_back(std::move(reading), *id);
    }

    std::optional<Progress> closer;
    for (const Proposal& proposal : propose(draft(), input, explanation.assignment, cause)) {
      semantics::check_clock(request_.deadline);
      const auto suits = [&](const auto& reading) {
        return proposal.keeps_strength(reading.first.file(), reading.second) &&
               reading.first.with(proposal.splices).is_valid();
      };
      if (!kinds_.contains(proposal.kind) || !proposal.keeps_strength(draft().file(), cause.directive) ||
          !std::ranges::all_of(readings, suits))
        continue;
      Draft next = draft().with(proposal.splices);
      if (!next.is_valid() ||
          (!proposal.source.empty() && next.file().directives[cause.directive].pattern.source() != proposal.source))
        continue;
      const Repair repair{proposal.kind, culprit.line};
      if (next.passes(input.text(), request_.deadline)) {
        const auto passes_too = [&](const Counterfactual& each) { return next.passes(each.input, request_.deadline); };
        const bool is_final = !is_cautious_ || std::ranges::all_of(others, passes_too);
        if (!is_final && closer) continue;
        closer = Progress{std::move(next), {.verdict = oracle::Verdict::Pass}, repair};
        if (is_final) break;
        continue;
      }
      if (closer) continue;
      oracle::Explanation rest = oracle::find_pitfall(next.file(), input, request_.deadline);
      if (is_repairable(rest) && distance(rest, next) < distance(explanation, draft()))
        closer = Progress{std::move(next), std::move(rest), repair};
      // With several causes, no one repair can be enough.
      if (closer && explanation.causes.size() > 1 && proposal.kind != RepairKind::Reorder) break;
    }
    return closer;
  }

  [[nodiscard]] bool is_repairable(const oracle::Explanation& explanation) const {
    return explanation.verdict == oracle::Verdict::Pitfall && !explanation.causes.empty() &&
           (explanation.doubts.empty() || request_.force);
  }

  /// How far a file is from passing: the number of causes, and then the number of directives from the first error to
  /// the end. Repairs add directives only above an error, so they cannot inflate the second number.
  static std::pair<std::size_t, std::size_t> distance(const oracle::Explanation& explanation, const Draft& draft) {
    return {explanation.causes.size(),
            draft.file().directives.end_id() - explanation.greedy.errors.front().step.directive};
  }

  const FixRequest& request_;
  std::vector<Reader> others_;
  std::set<RepairKind> kinds_;
  bool is_cautious_ = false;
  std::optional<Progress> last_;
  std::vector<Counterfactual> counterfactuals_;
  std::vector<Repair> repairs_;
  std::set<AcceptedOutput> accepts_;
};

Fix repair_pitfall(const FixRequest& request) {
  using enum RepairKind;
  if (auto fix = Fixer{request, {Tighten, Anchor, Lengthen, Reorder, Unlabel}}.right_all_along()) return *fix;
  // Reordering DAGs is cheap, so the attempt above tried it first, and may have been led into a dead end. Retry without
  // it.
  const auto is_dag = [&](const oracle::Cause& cause) {
    return request.draft.file().directives[cause.directive].kind == semantics::Kind::Dag;
  };
  if (std::ranges::any_of(request.explanation.causes, is_dag)) {
    if (auto fix = Fixer{request, {Tighten, Anchor, Lengthen, Unlabel}}.right_all_along()) return *fix;
  }
  std::optional<Fix> fix = Fixer{request, {Tighten, Anchor, Lengthen, Reorder, StepOver, Unlabel}}.for_this_input();
  if (!fix)
    return {.outcome = semantics::has_passed(request.deadline) ? Fix::Outcome::Unknown : Fix::Outcome::NoRepair};
  return *fix;
}

/// The smallest splice that turns `before`, which starts at `offset`, into `after`.
semantics::Splice difference(std::string_view before, std::string_view after, std::size_t offset) {
  for (; !before.empty() && after.starts_with(before.front()); ++offset) {
    before.remove_prefix(1);
    after.remove_prefix(1);
  }
  while (!before.empty() && after.ends_with(before.back())) {
    before.remove_suffix(1);
    after.remove_suffix(1);
  }
  return {offset, offset + before.size(), std::string{after}};
}

/// The blocks whose pitfalls can be repaired without a look at any other.
std::set<std::size_t> self_contained_blocks(const FixRequest& request, const Blocks& blocks) {
  const CheckFile& file = request.draft.file();
  for (const Reader& run : other_readers(request)) {
    const Draft reading{request.draft.saved(), run.options};
    std::set<Line> lines;
    for (const semantics::Directive& directive : reading.file().directives) {
      if (!directive.implicit && directive.kind != semantics::Kind::EndOfInput) lines.insert(directive.line);
    }
    if (std::ranges::any_of(file.directives,
                            [&](const semantics::Directive& each) { return lines.contains(each.line); }))
      return {};
  }
  std::set<std::size_t> failing;
  for (const oracle::Cause& cause : request.explanation.causes) failing.insert(blocks.block_of(cause.directive));
  for (const oracle::Cause& cause : request.explanation.causes) {
    if (file.directives[cause.directive].kind != semantics::Kind::Label) continue;
    failing.erase(blocks.block_of(cause.directive));
    failing.erase(blocks.block_of(cause.directive) + 1);
  }
  return failing;
}

/// Each repair is tried on the whole file, which for hundreds of them would take quadratic time. So this repairs each
/// block by itself, and leaves to `repair_pitfall` only what remains.
std::optional<Fix> repair_block_by_block(const FixRequest& request) {
  constexpr std::size_t fewest_causes = 8;
  if (request.explanation.causes.size() < fewest_causes) return std::nullopt;
  const Blocks blocks{request.draft, request.input, request.explanation.assignment};
  const bool may_add_lines = !counts_lines(request.draft.saved().text());
  Fix whole;
  std::vector<semantics::Splice> splices;
  std::size_t lines_added = 0;
  for (const std::size_t block : self_contained_blocks(request, blocks)) {
    const std::optional<BlockPair> pair = blocks.cut_out(block);
    if (!pair) continue;
    const oracle::Explanation explanation = oracle::find_pitfall(pair->draft.file(), pair->input, request.deadline);
    if (explanation.verdict != oracle::Verdict::Pitfall || explanation.causes.empty()) continue;
    const Fix part = repair_pitfall({pair->draft, pair->input, explanation, {}, request.force, request.deadline});
    if (!part.text) continue;
    const auto added = static_cast<std::size_t>(std::ranges::count(part.text->after(), '\n') -
                                                std::ranges::count(part.text->before(), '\n'));
    if (added > 0 && !may_add_lines) continue;
    // Neighbouring blocks share a label's line, so only the text that changes is replaced.
    splices.push_back(difference(part.text->before(), part.text->after(), pair->saved_span.begin.value()));
    for (const Repair& repair : part.repairs)
      whole.repairs.push_back({repair.kind, repair.line + pair->check_lines_above + lines_added});
    for (const AcceptedOutput& each : part.accepts)
      whole.accepts.push_back({each.kind, each.line + pair->input_lines_above, each.later + pair->input_lines_above});
    lines_added += added;
  }
  if (splices.empty()) return std::nullopt;
  const Draft draft = request.draft.with(std::move(splices));
  const oracle::Explanation rest = oracle::find_pitfall(draft.file(), request.input, request.deadline);
  if (rest.verdict == oracle::Verdict::Pass) return approved(request, draft.saved(), std::move(whole));
  Fix last = find_fix({draft, request.input, rest, request.elsewhere, request.force, request.deadline});
  if (!last.text) return last;
  std::ranges::copy(last.repairs, std::back_inserter(whole.repairs));
  std::ranges::copy(last.accepts, std::back_inserter(whole.accepts));
  return approved(request, {draft.saved().name(), last.text->after()}, std::move(whole));
}

}  // namespace

Fix find_fix(const FixRequest& request) try {
  switch (request.explanation.verdict) {
    case oracle::Verdict::Pass: return {.outcome = Fix::Outcome::Passing};
    case oracle::Verdict::Mismatch: return {.outcome = Fix::Outcome::Mismatch};
    case oracle::Verdict::Unknown: return {.outcome = Fix::Outcome::Unknown};
    case oracle::Verdict::Pitfall: break;
  }
  if (!request.explanation.doubts.empty() && !request.force) return {.outcome = Fix::Outcome::Doubtful};
  if (request.explanation.causes.empty()) return {};
  std::optional<Fix> fix = repair_block_by_block(request);
  return fix ? std::move(*fix) : repair_pitfall(request);
} catch (const semantics::LimitReached&) {
  return {.outcome = Fix::Outcome::Unknown};
}

}  // namespace checks
