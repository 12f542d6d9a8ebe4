// The uses of the plain encoding: confirming conflicts, deciding a file with Z3 alone, and `--emit-smt2`.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <bit>

#include "semantics/printable.hpp"
#include "solver/confirm.hpp"
#include "solver/plain/script.hpp"
#include "solver/verdict.hpp"

namespace solver {
namespace plain {
namespace {

/// In matches listed.
constexpr std::size_t budget_to_confirm = 200'000;
constexpr std::size_t budget_to_read = 200'000;
constexpr std::size_t budget_for_z3_alone = 5'000'000;
/// In Z3's own steps, which unlike time do not depend on the machine. It is a few tenths of a second.
constexpr unsigned effort_to_confirm = 1'000'000;

std::vector<DirectiveId> members_of(const Conflict& conflict) {
  std::vector<DirectiveId> members;
  std::ranges::transform(conflict.members, std::back_inserter(members), &Conflict::Member::directive);
  return members;
}

std::vector<DirectiveId> all_directives(const Model& model) {
  std::vector<DirectiveId> all;
  std::ranges::copy(model.file.directives.ids(), std::back_inserter(all));
  return all;
}

class Confirmer {
 public:
  Confirmer(Workspace& workspace, smt::Z3Context& z3) : workspace_(workspace), z3_(z3) {}

  /// Asks first about the text that the conflict is likely to be confined to, since that is quick.
  bool confirms(const Conflict& conflict) {
    const std::vector<DirectiveId> members = members_of(conflict);
    const auto label_at = [&](const Conflict::Member& member) {
      return is_label(member.directive) ? member.attempt : std::nullopt;
    };
    const std::optional<Match> opening = label_at(conflict.members.front());
    const std::optional<Match> closing = members.size() > 1 ? label_at(conflict.members.back()) : std::nullopt;
    const OffsetRange block{opening ? opening->span.begin : Offset{},
                            closing ? closing->span.end : workspace_.input_end()};
    const auto is_refuted_in = [&](OffsetRange window) {
      return can_hold({members, budget_to_confirm, window}) == false;
    };
    if (opening && conflict.obstacle && (closing || is_chain(members)) &&
        is_refuted_in({block.first, std::max(block.first, conflict.obstacle->range.end)}))
      return true;
    if (refutes_case_by_case(members, block) || ((opening || closing) && is_refuted_in(block))) return true;
    if (const std::optional<bool> holds = can_hold({members, budget_to_confirm}); holds != true)
      return holds.has_value();
    const auto line_of = [&](DirectiveId id) { return directive(id).line.value(); };
    throw std::logic_error(
        fmt::format("the solver says that check lines {} conflict, but Z3 finds that they can all be met",
                    fmt::join(members | std::views::transform(line_of), ", ")));
  }

 private:
  [[nodiscard]] const semantics::Directive& directive(DirectiveId id) const {
    return workspace_.model.file.directives[id];
  }
  [[nodiscard]] bool is_label(DirectiveId id) const { return directive(id).kind == semantics::Kind::Label; }

  /// Whether each is tied to the line of the one before it.
  [[nodiscard]] bool is_chain(std::span<const DirectiveId> members) const {
    return std::ranges::adjacent_find(members, [&](DirectiveId one, DirectiveId next) {
             return next != one + 1 || !directive(next).line_breaks_wanted();
           }) == members.end();
  }

  /// Z3's time grows faster than its formula. A run of NEXTs could be anywhere in a long block, so this asks of each
  /// stretch in turn whether the run can start there. The cases cover the whole input, wherever `block` is put.
  bool refutes_case_by_case(const std::vector<DirectiveId>& members, OffsetRange block) {
    constexpr std::size_t stretch = 8192;
    constexpr std::size_t long_block = 2048;
    std::span<const DirectiveId> run = members;
    if (is_label(run.front())) run = run.subspan(1);
    if (!run.empty() && is_label(run.back())) run = run.first(run.size() - 1);
    if (block.last < block.first + long_block || run.empty() || !is_chain(run) || is_label(run.front()) ||
        !directive(run.front()).is_positive() || directive(run.front()).count > 1)
      return false;
    const auto refutes = [&](OffsetRange starts, OffsetRange window) {
      return can_hold({.directives = members, .budget = budget_to_confirm, .window = window, .first_begins = starts}) ==
             false;
    };
    for (Offset begin = block.first; begin <= block.last; begin = begin + stretch) {
      const OffsetRange starts{begin, std::min(begin + (stretch - 1), block.last)};
      OffsetRange window = starts;
      for (std::size_t line = 0; line < run.size(); ++line)
        window.last = std::max(window.last, workspace_.allowed_starts(window.last, 1).last);
      if (!refutes(starts, window)) return false;
    }
    const Offset end = workspace_.input_end();
    return (block.first == Offset{} || refutes({Offset{}, block.first}, {block.first, block.first})) &&
           (block.last == end || refutes({block.last, end}, {block.last, block.last}));
  }

  /// Whether the request's directives can all be met, or nothing if Z3 cannot tell within the limits.
  std::optional<bool> can_hold(const Request& request) try {
    Script script = write_script(workspace_, request);
    const auto [entry, is_new] = answers_.try_emplace(std::move(script.text));
    if (is_new) entry->second = z3_.check(entry->first, workspace_.settings.deadline, effort_to_confirm);
    return entry->second;
  } catch (const LimitReached&) {
    return std::nullopt;
  }

  Workspace& workspace_;
  smt::ScriptSolver z3_;
  std::map<std::string, std::optional<bool>> answers_;  ///< By script.
};

/// The match that Z3's model gives a step.
Match match_in_model(Workspace& workspace, const smt::ScriptSolver& z3, const Script& script, const StepUnknowns& own) {
  const Span span{Offset{z3.value_of(own.name + ".begin")}, Offset{z3.value_of(own.name + ".end")}};
  const semantics::Pattern& pattern = workspace.model.directive_of(own.step).pattern;
  std::optional<Match> chosen;
  const Query query{
      pattern, own.operands, own.tracked, {span.begin - (pattern.empty_line ? 1 : 0), span.end}, span.begin};
  each_match(workspace, query, [&](const semantics::Occurrence& found) {
    const auto has_its_text = [&](std::size_t at) {
      return recorded_text(pattern, slice(workspace.input, found.tracked[at])) ==
             script.texts[z3.value_of(own.texts[at])];
    };
    if (!chosen && found.match.span == span &&
        std::ranges::all_of(std::views::iota(std::size_t{0}, own.tracked.size()), has_its_text))
      chosen = found.match;
  });
  if (!chosen) throw std::logic_error("Z3's model has a match that was not listed");
  return *chosen;
}

class Z3Engine {
 public:
  explicit Z3Engine(Workspace& workspace) : workspace_(workspace), z3_(workspace.z3) {}

  Solution solve() && {
    const Model& model = workspace_.model;
    const Script script = write_script(workspace_, {all_directives(model), budget_for_z3_alone});
    if (!is_satisfiable(script)) return refutation(all_directives(model));
    Placements placements{model.steps.size()};
    for (const StepUnknowns& own : script.steps) placements[own.step] = match_in_model(workspace_, z3_, script, own);
    Solution solution{.assignment = assignment_of(model, placements)};
    verify_solution(workspace_, solution);
    return solution;
  }

 private:
  bool is_satisfiable(const Script& script) {
    const std::optional<bool> answer = z3_.check(script.text, workspace_.settings.deadline);
    if (!answer) throw LimitReached(std::string{semantics::out_of_time});
    return *answer;
  }

  /// Drops runs of directives, of halving length, while the rest stay impossible.
  Solution refutation(std::vector<DirectiveId> members) {
    Conflict conflict;
    try {
      for (std::size_t run = std::bit_floor(members.size()); run > 0; run /= 2) {
        for (std::size_t end = members.size(); end > 0; end -= std::min(end, run)) {
          std::vector<DirectiveId> fewer = members;
          fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(end - std::min(end, run)),
                      fewer.begin() + static_cast<std::ptrdiff_t>(end));
          if (!fewer.empty() && !is_satisfiable(write_script(workspace_, {fewer, budget_for_z3_alone})))
            members = std::move(fewer);
        }
      }
    } catch (const LimitReached&) {
      conflict.minimal = false;
    }
    std::erase_if(members, [&](DirectiveId id) {
      return workspace_.model.file.directives[id].kind == semantics::Kind::EndOfInput;
    });
    Solution solution{.assignment = semantics::Assignment{workspace_.model.file.directives.size()},
                      .limit = doubt_about(workspace_.model, members)};
    if (!solution.limit.empty()) return solution;
    for (const DirectiveId id : members) conflict.members.push_back({id, std::nullopt});
    solution.verdict = Verdict::Impossible;
    solution.conflicts.push_back(std::move(conflict));
    return solution;
  }

  Workspace& workspace_;
  smt::ScriptSolver z3_;
};

std::optional<std::string> annotated_script(Workspace& workspace, const Request& request, std::string_view covers,
                                            Verdict verdict) try {
  return fmt::format(
      "; Does {} hold on {}? (Definition 12.4.3)\n"
      "; sat: an assignment exists. unsat: none does.\n"
      "; {}\n"
      ";\n"
      "; lineN.begin, lineN.end   the match of the directive on line N, as offsets into the canonical input\n"
      "; rule@N                   a rule of the definition, for the directive on line N; rule@N.2 is its second\n"
      "; Texts are compared by their numbers, which the comments give.\n\n"
      "(set-option :produce-models true)\n(set-option :produce-unsat-cores true)\n(set-logic "
      "QF_LIA)\n{}\n(check-sat)\n{}\n",
      semantics::printable(workspace.model.file.source().name()), semantics::printable(request.annotated->name()),
      covers, write_script(workspace, request).text,
      verdict == Verdict::Impossible ? "(get-unsat-core)" : "(get-model)");
} catch (const LimitReached&) {
  return std::nullopt;
}

}  // namespace
}  // namespace plain

Judge::Judge() : z3_(std::make_shared<smt::Z3Context>()) { z3_->get(); }

std::vector<bool> Judge::confirm(const semantics::CheckFile& file, std::string_view input,
                                 std::span<const Conflict> conflicts, Deadline deadline, std::launch policy) const {
  std::vector<char> confirmed(conflicts.size());
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&](smt::Z3Context& z3) {
    Workspace workspace{file, input, {.deadline = semantics::with_grace(deadline)}};
    plain::Confirmer confirmer{workspace, z3};
    for (std::size_t index = next++; index < conflicts.size(); index = next++)
      confirmed[index] = confirmer.confirms(conflicts[index]) ? 1 : 0;
  };
  constexpr std::size_t worth_a_second_z3 = 16;
  std::future<void> second;
  if (conflicts.size() >= worth_a_second_z3 && policy != std::launch::deferred) {
    second = std::async(policy, [&] {
      smt::Z3Context z3;
      take_turns(z3);
    });
  }
  take_turns(*z3_);
  if (second.valid()) second.get();
  return {confirmed.begin(), confirmed.end()};
}

Solution solve_with_z3(const semantics::CheckFile& file, std::string_view input, Deadline deadline) try {
  Workspace workspace{file, input, {.deadline = deadline}};
  return plain::Z3Engine{workspace}.solve();
} catch (const LimitReached& limit) {
  return {.assignment = semantics::Assignment{file.directives.size()}, .limit = limit.what()};
}

std::optional<std::string> to_smt2(const semantics::CheckFile& file, const semantics::Source& input,
                                   const Solution& solution, Deadline deadline) try {
  Workspace workspace{file, input.text(), {.deadline = semantics::with_grace(deadline)}};
  const Model& model = workspace.model;
  plain::Request request{
      .directives = plain::all_directives(model), .budget = plain::budget_to_read, .annotated = &input};
  if (auto text =
          plain::annotated_script(workspace, request, "This is the whole file, with every match.", solution.verdict))
    return text;
  if (solution.verdict == Verdict::Unknown) return std::nullopt;
  request.budget = plain::budget_for_z3_alone;
  if (solution.verdict == Verdict::Impossible) {
    request.directives = plain::members_of(solution.conflicts.front());
    return plain::annotated_script(workspace, request,
                                   "The whole file has too many matches to list, so this is its first conflict.",
                                   solution.verdict);
  }
  Placements placements{model.steps.size()};
  for (const StepId id : model.steps.ids()) {
    const Step& step = model.steps[id];
    if (step.has_pattern()) placements[id] = solution.assignment[step.directive][step.index];
  }
  request.confined_to = &placements;
  return plain::annotated_script(
      workspace, request,
      "The file has too many matches to list, so each directive keeps to the text that the solver gave it.",
      solution.verdict);
} catch (const LimitReached&) {
  return std::nullopt;
}

}  // namespace solver
