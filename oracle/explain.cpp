#include "oracle/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <future>
#include <map>
#include <set>
#include <stdexcept>

#include "semantics/verifier/verifier.hpp"
#include "solver/confirm.hpp"

namespace oracle {
namespace {

using semantics::DirectiveId;
using semantics::Kind;

/// Has the verifier confirm the matches of a passing run, which tests Theorem 12.4.9 (greedy is sound) on every pass.
Explanation confirm_pass(const semantics::CheckFile& file, std::string_view input, const GreedyRun& greedy,
                         semantics::Deadline deadline) try {
  Explanation explanation{.verdict = Verdict::Pass, .assignment = greedy.matches};
  for (const semantics::Violation& violation :
       verify(file, input, explanation.assignment, semantics::with_grace(deadline))) {
    const std::size_t line = file.directives[violation.directive].line.value();
    if (!violation.certain) {
      explanation.limit = fmt::format("the pattern on line {} is too complex to verify", line);
    } else if (std::ranges::count(greedy.misled, violation.directive) > 0) {
      explanation.limit =
          fmt::format("the DAG on line {} passes only with a value from a match that it discarded", line);
      break;
    } else {
      throw std::logic_error(
          fmt::format("greedy passes, but the verifier refuses its matches: rule '{}', check line {}",
                      name_of(violation.rule), line));
    }
  }
  return explanation;
} catch (const semantics::LimitReached& limit) {
  return {.verdict = Verdict::Pass, .assignment = greedy.matches, .limit = limit.what()};
}

class Comparison {
 public:
  Comparison(const semantics::CheckFile& file, std::string_view input, const GreedyRun& greedy,
             semantics::Deadline deadline)
      : file_(file), input_(input), greedy_(greedy), deadline_(semantics::with_grace(deadline)) {
    for (const DirectiveId id : file.directives.ids()) {
      if (file.directives[id].kind == Kind::Label || id + 1 == file.directives.end_id()) block_ends_.push_back(id);
    }
  }

  /// Turns a solution into a verdict, blocks, causes and doubts. The caller adds greedy's run, the conflicts and the
  /// diff.
  [[nodiscard]] Explanation read(const solver::Solution& solution) const {
    if (solution.verdict == solver::Verdict::Unknown)
      return {.assignment = semantics::Assignment{file_.directives.size()}, .limit = solution.limit};
    const bool holds = solution.verdict == solver::Verdict::Holds;
    Explanation explanation{.verdict = holds ? Verdict::Pitfall : Verdict::Mismatch,
                            .assignment = solution.assignment,
                            .limit = solution.limit};
    explanation.causes = find_causes(file_, input_, greedy_, solution.departures, explanation.assignment, deadline_);
    const std::map<DirectiveId, Verdict> verdicts = judge_blocks(solution, explanation.causes);
    for (const auto& [last, verdict] : verdicts) explanation.blocks.push_back({block_start(last), last, verdict});
    const auto in_pitfall = [&](DirectiveId id) {
      const auto block = verdicts.find(block_end(id));
      return holds || (block != verdicts.end() && block->second == Verdict::Pitfall);
    };

    std::erase_if(explanation.causes, [&](const Cause& cause) { return !in_pitfall(cause.victim); });
    if (!explanation.causes.empty()) explanation.doubts = find_doubts(file_, input_, greedy_, solution, deadline_);
    std::erase_if(explanation.doubts, [&](const Doubt& doubt) { return !in_pitfall(doubt.directive); });
    for (const DirectiveId id : file_.directives.ids()) {
      if (!in_pitfall(id)) explanation.assignment[id].clear();
    }
    return explanation;
  }

 private:
  /// The verdict on each block that fails, keyed by the block's last directive.
  [[nodiscard]] std::map<DirectiveId, Verdict> judge_blocks(const solver::Solution& solution,
                                                            const std::vector<Cause>& causes) const {
    std::map<DirectiveId, Verdict> verdicts;
    const bool holds = solution.verdict == solver::Verdict::Holds;
    const Verdict otherwise = solution.limit.empty() ? Verdict::Pass : Verdict::Unknown;
    for (const GreedyError& error : greedy_.errors)
      verdicts[block_end(error.step.directive)] = holds ? Verdict::Pitfall : otherwise;
    if (holds) return verdicts;

    std::set<DirectiveId> conflicted;
    for (const solver::Conflict& conflict : solution.conflicts) {
      bool has_body = false;
      for (const auto& member : conflict.members) {
        if (file_.directives[member.directive].kind == Kind::Label) continue;
        has_body = true;
        conflicted.insert(block_end(member.directive));
      }
      if (!has_body) conflicted.insert(conflict.members.back().directive);
    }
    std::set<DirectiveId> pitfalls;
    for (const Cause& cause : causes) {
      const DirectiveId block = block_end(cause.victim);
      if (!conflicted.contains(block) && verdicts.contains(block)) pitfalls.insert(block);
    }
    if (!pitfalls.empty()) {
      for (const auto& violation : verify(file_, input_, solution.assignment, deadline_))
        pitfalls.erase(block_end(violation.directive));
    }
    for (const DirectiveId block : pitfalls) verdicts[block] = Verdict::Pitfall;
    for (const DirectiveId block : conflicted) verdicts[block] = Verdict::Mismatch;
    return verdicts;
  }

  [[nodiscard]] DirectiveId block_end(DirectiveId id) const { return *std::ranges::lower_bound(block_ends_, id); }

  [[nodiscard]] DirectiveId block_start(DirectiveId last) const {
    const auto own = std::ranges::lower_bound(block_ends_, last);
    return own == block_ends_.begin() ? DirectiveId{} : *(own - 1) + 1;
  }

  const semantics::CheckFile& file_;
  std::string_view input_;
  const GreedyRun& greedy_;
  semantics::Deadline deadline_;
  std::vector<DirectiveId> block_ends_;
};

/// No edit of the input helps a directive that can never have a value, as when its variable is defined nowhere.
void drop_futile_edits(Explanation& explanation) {
  std::set<DirectiveId> hopeless;
  for (const Conflict& conflict : explanation.conflicts) {
    if (conflict.members.size() == 1 && conflict.lacks_value()) hopeless.insert(conflict.focus());
  }
  std::erase_if(explanation.diff.edits, [&](const Edit& edit) { return hopeless.contains(edit.directives.front()); });
}

/// A pitfall is not to be trusted if a check holds only on a stand-in for its old line.
void doubt_lost_lines(Explanation& explanation) {
  for (const Edit& edit : explanation.diff.edits) {
    const DirectiveId id = edit.directives.front();
    if (edit.old && !explanation.assignment[id].empty())
      explanation.doubts.push_back({Doubt::Kind::LosesLine, id, explanation.assignment[id].front().span});
  }
  if (explanation.doubts.empty()) explanation.diff.edits.clear();
}

std::ptrdiff_t pitfall_blocks(const Explanation& explanation) {
  return std::ranges::count(explanation.blocks, Verdict::Pitfall, &Block::verdict);
}

/// Explains `solution`. If its assignment is doubtful, runs the solver again for one that is not, and prefers that.
Explanation compare(const semantics::CheckFile& file, std::string_view input, const GreedyRun& greedy,
                    const solver::Solution& solution, semantics::Deadline deadline) {
  const Comparison comparison{file, input, greedy, deadline};
  Explanation explanation = comparison.read(solution);
  if (explanation.doubts.empty()) return explanation;
  const solver::Settings strict{.deadline = deadline,
                                .wants_conflicts = explanation.verdict == Verdict::Mismatch,
                                .restrictions = restrictions_against_doubts(file, input, greedy, solution.assignment)};
  Explanation natural = comparison.read(solver::solve(file, input, strict));
  if (natural.verdict == explanation.verdict && natural.doubts.empty() &&
      pitfall_blocks(natural) == pitfall_blocks(explanation)) {
    explanation.assignment = std::move(natural.assignment);
    explanation.causes = std::move(natural.causes);
    explanation.doubts.clear();
  }
  return explanation;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 4> names{"pass", "pitfall", "mismatch", "unknown"};
  return names.at(static_cast<std::size_t>(verdict));
}

Explanation explain(const semantics::CheckFile& file, const semantics::Source& input, semantics::Deadline deadline,
                    Confirmation confirmation, const semantics::Source* old_input) {
  GreedyRun greedy = run_greedy(file, input.text(), semantics::with_grace(deadline));
  Explanation explanation;
  if (greedy.passed) {
    explanation = confirm_pass(file, input.text(), greedy, deadline);
  } else {
    const std::launch policy = confirmation == Confirmation::OnAnotherThread
                                   ? std::launch::async | std::launch::deferred
                                   : std::launch::deferred;
    std::future<solver::Judge> judge = std::async(policy, [] { return solver::Judge{}; });
    // Z3's confirmation and the diff get half of the time, however many conflicts are left to find.
    const auto now = semantics::Clock::now();
    const solver::Solution solution =
        solver::solve(file, input.text(), {.deadline = deadline, .enough_conflicts = now + ((deadline - now) / 2)});
    std::future<std::vector<bool>> confirmed = std::async(policy, [&] {
      if (solution.conflicts.empty() || confirmation == Confirmation::None)
        return std::vector<bool>(solution.conflicts.size());
      return judge.get().confirm(file, input.text(), solution.conflicts, deadline, policy);
    });
    explanation = compare(file, input.text(), greedy, solution, deadline);
    if (explanation.verdict == Verdict::Mismatch)
      explanation.diff = find_diff(file, input, solution, deadline, old_input);
    // After a doubtful pitfall the output may well have changed, so it gets the diff that starts from FileCheck's
    // matches.
    if (explanation.verdict == Verdict::Pitfall && (!explanation.doubts.empty() || old_input != nullptr)) {
      explanation.diff = find_diff(file, input, {.assignment = greedy.matches}, deadline, old_input);
      doubt_lost_lines(explanation);
    }
    explanation.conflicts =
        describe_conflicts(file, input, solution.conflicts, confirmed.get(), &explanation.diff, deadline);
    explanation.asked_z3 = confirmation != Confirmation::None;
    drop_futile_edits(explanation);
    explanation.partial = solution.assignment;
  }
  explanation.greedy = std::move(greedy);
  return explanation;
}

Explanation find_pitfall(const semantics::CheckFile& file, const semantics::Source& input,
                         semantics::Deadline deadline) try {
  GreedyRun greedy = run_greedy(file, input.text(), semantics::with_grace(deadline));
  if (greedy.passed) return {.verdict = Verdict::Pass};
  const solver::Solution solution = solver::solve(file, input.text(), {.deadline = deadline, .wants_conflicts = false});
  if (solution.verdict != solver::Verdict::Holds) {
    return {.verdict = solution.verdict == solver::Verdict::Impossible ? Verdict::Mismatch : Verdict::Unknown,
            .limit = solution.limit};
  }
  Explanation explanation = compare(file, input.text(), greedy, solution, deadline);
  explanation.greedy = std::move(greedy);
  return explanation;
} catch (const semantics::LimitReached& limit) {
  return {.limit = limit.what()};
}

}  // namespace oracle
