#include "checks/accept/plan.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "checks/accept/arrange.hpp"
#include "checks/accept/climb.hpp"
#include "checks/accept/doubts.hpp"
#include "checks/accept/nots.hpp"
#include "checks/edit/comments.hpp"
#include "oracle/diff/edits.hpp"
#include "oracle/explain.hpp"

namespace checks::accept {
namespace {

using oracle::Edit;

/// For each item, a number that it shares with the items that it cannot do without.
std::vector<std::size_t> group_items(const Tried& tried) {
  const Items& items = tried.items;
  boost::disjoint_sets_with_storage<> groups{items.size()};
  std::map<DirectiveId, std::size_t> firsts;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (const std::optional<DirectiveId>& source = items[at].source)
      groups.union_set(at, firsts.try_emplace(*source, at).first->second);
  }
  for (std::size_t at = 0; at < items.size(); ++at) {
    const auto join = [&](DirectiveId other) { groups.union_set(at, firsts.at(other)); };
    if (const std::optional<DirectiveId>& reason = items[at].follows) join(*reason);
    std::ranges::for_each(tried.wordings[at].follows, join);
    for (const std::size_t other : tried.wordings[at].needs) groups.union_set(at, other);
    // Lines that come and go in one place are one edit to a reader.
    const auto comes_or_goes = [](const Item& item) { return !item.stays || item.is_deleted; };
    if (at > 0 && comes_or_goes(items[at]) && comes_or_goes(items[at - 1]) &&
        items[at].section == items[at - 1].section)
      groups.union_set(at, at - 1);
  }
  for (const Amendment& amendment : tried.layout.amendments) {
    for (const std::size_t item : amendment.items) groups.union_set(item, amendment.items.front());
  }
  std::vector<std::size_t> numbers(items.size());
  for (std::size_t at = 0; at < items.size(); ++at) numbers[at] = groups.find_set(at);
  return numbers;
}

/// Hands out the diff's changes to the items that carry them out.
class ChangeIndex {
 public:
  ChangeIndex(const Evidence& evidence, const oracle::Diff& diff) : input_(evidence.input()) {
    const auto changes = causes::changes_of(evidence.pair.file(), input_, evidence.reading(), diff);
    for (std::size_t index = 0; index < changes.size(); ++index) {
      const Edit& edit = diff.edits[index];
      for (const causes::ChangePtr& change : changes[index]) {
        if (edit.op == Edit::Op::Extra || edit.op == Edit::Op::Forbidden) by_line_.emplace(edit.line, change);
        if (edit.op == Edit::Op::Extra) continue;
        for (const DirectiveId id : edit.directives) by_directive_.emplace(id, change);
      }
    }
  }

  void add_changes(const Item& item, std::vector<causes::ChangePtr>& changes) const {
    const auto add = [&](auto range) {
      for (auto each = range.first; each != range.second; ++each) changes.push_back(each->second);
    };
    if (item.source) add(by_directive_.equal_range(*item.source));
    if (!item.stays && item.place) add(by_line_.equal_range(input_.line_of(item.place->begin)));
  }

 private:
  const semantics::Source& input_;
  std::multimap<DirectiveId, causes::ChangePtr> by_directive_;
  std::multimap<Line, causes::ChangePtr> by_line_;
};

/// Undoes the diff. A line that would mislead FileCheck cannot have been there either, so it goes too.
oracle::OldOutput old_output_of(const Evidence& evidence, oracle::Diff diff) {
  constexpr std::size_t most_rounds = 8;
  const semantics::CheckFile& file = evidence.pair.file();
  for (std::size_t round = 0;; ++round) {
    oracle::OldOutput old = undone(evidence.input(), diff, file.options.blanks());
    const oracle::GreedyRun run =
        oracle::run_greedy(file, old.text.text(), evidence.pairer.workspace.settings.deadline);
    const std::size_t edits = diff.edits.size();
    for (const semantics::Match& match : run.matches | std::views::join) {
      const std::optional<Line> line = old.successors[old.text.line_of(match.span.begin)];
      if (!run.passed && line &&
          !std::ranges::binary_search(diff.matched, *line, {}, &std::pair<Line, DirectiveId>::first))
        diff.edits.push_back({.op = Edit::Op::Extra, .line = *line});
    }
    if (diff.edits.size() == edits || round == most_rounds) return old;
  }
}

/// An edit for which the diff has nothing, such as a check that only grows, follows from the nearest in its section.
void lend_changes(const Items& items, std::vector<PlannedAmendment>& amendments) {
  std::set<std::size_t> groups;
  for (const PlannedAmendment& each : amendments) {
    if (!each.changes.empty()) groups.insert(each.group);
  }
  const auto lend = [&](auto in_order) {
    const PlannedAmendment* lender = nullptr;
    const auto section_of = [&](const PlannedAmendment& each) { return items[each.amendment.items.front()].section; };
    for (PlannedAmendment& each : in_order) {
      if (!each.changes.empty()) lender = &each;
      if (lender != nullptr && section_of(*lender) == section_of(each) && groups.insert(each.group).second)
        each.changes = lender->changes;
    }
  };
  lend(std::views::reverse(amendments));
  lend(std::views::all(amendments));
}

Plan plan_from(const Evidence& evidence) {
  Items items = old_items(evidence);
  const Habits habits{evidence, items};
  if (!evidence.pairer.fixed) doubt_unlike_lines(evidence, items);
  items = arrange(evidence, habits, std::move(items));
  follow_changes_in_nots(evidence, items);
  // This comes after the items are made, because it makes up values for the variables that have none.
  const oracle::Diff diff = edits_of(evidence.pairer, evidence.alignment);
  Plan plan{.old_output = diff.remembered ? diff.remembered
                                          : std::make_shared<const oracle::OldOutput>(old_output_of(evidence, diff))};
  Tried tried = climb(evidence, habits, *plan.old_output, std::move(items));
  plan.output_lines = std::move(tried.output_lines);
  plan.witnesses = std::move(tried.witnesses);
  const ChangeIndex changes{evidence, diff};
  const std::vector<std::size_t> groups = group_items(tried);
  for (Amendment& amendment : tried.layout.amendments) {
    PlannedAmendment planned{.group = groups[amendment.items.front()]};
    for (const std::size_t index : amendment.items) {
      const Item& item = tried.items[index];
      changes.add_changes(item, planned.changes);
      if (item.concession) planned.concessions.insert(*item.concession);
      if (item.concession) std::ranges::copy(item.instead, std::back_inserter(planned.instead));
    }
    planned.amendment = std::move(amendment);
    plan.amendments.push_back(std::move(planned));
  }
  lend_changes(tried.items, plan.amendments);
  return plan;
}

/// The matches from which the diff starts. Those of a doubtful pitfall are not to be trusted, so FileCheck's are taken.
solver::Solution starting_point(const Pair& pair, oracle::GreedyRun greedy, semantics::Deadline deadline) {
  const auto now = semantics::Clock::now();
  solver::Solution solution = solver::solve(pair.file(), pair.input().text(),
                                            {.deadline = deadline, .enough_conflicts = now + ((deadline - now) / 4)});
  if (solution.verdict == solver::Verdict::Impossible) return solution;
  oracle::Explanation pitfall = oracle::find_pitfall(pair.file(), pair.input(), deadline);
  const bool is_plain = pitfall.verdict == oracle::Verdict::Pitfall && pitfall.doubts.empty();
  return {.assignment = std::move(is_plain ? pitfall.assignment : greedy.matches)};
}

/// Compares checks with an output on which `greedy` has failed, and returns what `use` makes of that.
auto with_evidence(const Pair& pair, oracle::GreedyRun greedy, semantics::Deadline deadline, const auto& use) {
  const solver::Solution solution = starting_point(pair, std::move(greedy), deadline);
  solver::Workspace workspace{pair.file(), pair.input().text(), {.deadline = deadline}};
  oracle::diff::Pairer pairer{workspace, pair.input(), pair.old_input()};
  std::optional<ScriptNote> script = find_script_note(pair.draft().saved());
  pairer.values.are_single = script && script->disabled.empty();
  const oracle::diff::Alignment alignment = align_rows(pairer, solution);
  workspace.check_clock();
  if (alignment.sections_aligned < alignment.outline.sections.size()) throw timeout_error();
  Evidence evidence{pair, pairer, alignment, std::move(script), {}, counts_lines(pair.draft().saved().text())};
  for (const oracle::diff::Section& section : alignment.outline.sections) {
    const Line line = section.first == section.end ? Line{} : pairer.directive_of(section.first).line;
    evidence.is_generated.push_back(evidence.script && evidence.script->covers(line));
  }
  return use(evidence);
}

}  // namespace

Plan plan_for(const Pair& pair, semantics::Deadline deadline) {
  oracle::GreedyRun greedy = oracle::run_greedy(pair.file(), pair.input().text(), deadline);
  if (!greedy.passed) return with_evidence(pair, std::move(greedy), deadline, plan_from);
  Plan plan{.old_output = std::make_shared<const oracle::OldOutput>(unchanged(pair.input()))};
  for (const semantics::Match& match : greedy.matches | std::views::join)
    plan.output_lines.insert(pair.input().line_of(match.span.begin));
  return plan;
}

oracle::OldOutput old_output_for(const Pair& pair, semantics::Deadline deadline) {
  oracle::GreedyRun greedy = oracle::run_greedy(pair.file(), pair.input().text(), deadline);
  if (greedy.passed) return unchanged(pair.input());
  return with_evidence(pair, std::move(greedy), deadline, [](const Evidence& evidence) {
    return old_output_of(evidence, edits_of(evidence.pairer, evidence.alignment));
  });
}

}  // namespace checks::accept
