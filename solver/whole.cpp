// The file as one formula, for people to read and for tests of the encoding.
#include <fmt/format.h>

#include <stdexcept>

#include "semantics/printable.hpp"
#include "solver/exact/build_problem.hpp"
#include "solver/smt/session.hpp"
#include "solver/solver.hpp"

namespace solver {
namespace {

using exact::Detail;

constexpr std::size_t budget_for_all = 20'000;
constexpr std::size_t budget_for_part = 2'000'000;
constexpr auto patience_for_all = std::chrono::seconds{2};

exact::Subproblem whole_file(const Model& model) {
  std::vector<DirectiveId> all;
  std::ranges::copy(model.file.directives.ids(), std::back_inserter(all));
  return exact::scope_of(model, all);
}

/// One choice of what --emit-smt2 prints: the whole file, or a smaller problem if that is too large.
struct Edition {
  exact::Subproblem scope;
  Detail detail;
  std::string covers;
};

std::optional<std::string> try_edition(Workspace& workspace, const semantics::Source& input, const Edition& edition,
                                       Verdict verdict) {
  try {
    const std::size_t budget = edition.detail == Detail::Unbounded ? budget_for_all : budget_for_part;
    const exact::Problem problem = build_problem(workspace, edition.scope, edition.detail, budget);
    smt::Session session{workspace, problem, &input};
    // Solving adds the instances of the NOT clause that depend on captured values.
    const bool holds = session.solve().has_value();
    if (verdict != Verdict::Unknown && holds != (verdict == Verdict::Holds)) {
      throw std::logic_error("Z3 decides the whole formula differently from its parts");
    }
    return fmt::format(
        "; Does {} hold on {}? (Definition 12.4.3)\n"
        "; sat: an assignment exists. unsat: none does.\n"
        "; {}\n"
        ";\n"
        "; lineN.takesK   the directive on line N takes its Kth match\n"
        "; lineN.end>=X   that match ends at byte X of the canonical input, or later\n"
        "; rule@N         a rule of the definition, for the directive on line N\n"
        ";\n"
        "; A match is left out where a shorter one serves every rule at least as well. Where a NOT depends on\n"
        "; captured values or on anchors, only the instances that Z3 needed are listed.\n\n{}",
        semantics::printable(workspace.model.file.source().name()), semantics::printable(input.name()), edition.covers,
        print(session.formula(), !holds));
  } catch (const LimitReached&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<std::string> to_smt2(const semantics::CheckFile& file, const semantics::Source& input,
                                   const Solution& solution, Deadline deadline) try {
  Workspace workspace{file, input.text(), {.deadline = std::min(deadline, Clock::now() + patience_for_all)}};
  const Model& model = workspace.model;
  Edition edition{whole_file(model), Detail::Unbounded, "This is the whole file."};
  if (auto text = try_edition(workspace, input, edition, solution.verdict)) return text;

  workspace.settings.deadline = deadline;
  if (solution.verdict == Verdict::Unknown) return std::nullopt;
  if (solution.verdict == Verdict::Impossible) {
    std::vector<DirectiveId> members;
    for (const Conflict::Member& member : solution.conflicts.front().members) members.push_back(member.directive);
    edition = {
        exact::scope_of(model, members), Detail::Deciding,
        "The whole file is too large to list, so this is its first conflict, with the matches that are in order."};
    return try_edition(workspace, input, edition, solution.verdict);
  }
  Placements placements{model.steps.size()};
  for (const StepId id : model.steps.ids()) {
    const Step& step = model.steps[id];
    if (step.has_pattern()) placements[id] = solution.assignment[step.directive][step.index];
  }
  edition.scope.placements = &placements;
  edition.detail = Detail::Confined;
  edition.covers =
      "The file has too many matches to list, so each directive keeps to the text that the solver gave it.";
  return try_edition(workspace, input, edition, solution.verdict);
} catch (const LimitReached&) {
  return std::nullopt;
}

Solution solve_with_z3_alone(const semantics::CheckFile& file, std::string_view input) {
  Workspace workspace{file, input, {}};
  const exact::Problem problem =
      build_problem(workspace, whole_file(workspace.model), Detail::Unbounded, budget_for_part);
  const auto picks = smt::Session{workspace, problem}.solve();
  if (!picks) return {.verdict = Verdict::Impossible};
  Placements placements{workspace.model.steps.size()};
  for (const exact::SlotId id : problem.slots.ids()) {
    const exact::Slot& slot = problem.slots[id];
    placements[slot.step] = slot.match_of(slot.candidates[(*picks)[id]]);
  }
  return {.verdict = Verdict::Holds, .assignment = assignment_of(workspace.model, placements)};
}

}  // namespace solver
