#include "cli/commands/commands.hpp"
#include "cli/options/pair_command.hpp"
#include "oracle/conflicts.hpp"
#include "report/pair/json.hpp"
#include "report/pair/text.hpp"
#include "solver/confirm.hpp"

namespace cli {
namespace {

std::string smt2_for(const PairRequest& request, const solver::Solution& solution) {
  auto text = to_smt2(request.pair.file(), request.pair.input(), solution, request.deadline);
  if (!text) throw checks::UserError("the formula is too large to write out, or the time ran out", "limit");
  return std::move(*text);
}

}  // namespace

Command solve_command() {
  struct Asked {
    report::TextOptions text;
    bool emits_smt2 = false;
    bool uses_z3_alone = false;
  };
  const auto asked = std::make_shared<Asked>();
  const auto run = [asked](const PairRequest& request) {
    const checks::Pair& pair = request.pair;
    if (asked->emits_smt2 && request.format == Format::Json)
      throw checks::UserError("give either --emit-smt2 or --format=json, not both");
    const auto deadline = request.deadline;
    const solver::Solution solution = asked->uses_z3_alone
                                          ? solver::solve_with_z3(pair.file(), pair.input().text(), deadline)
                                          : solver::solve(pair.file(), pair.input().text(), {.deadline = deadline});
    if (asked->emits_smt2) {
      emit(smt2_for(request, solution));
    } else {
      std::vector<bool> confirmed(solution.conflicts.size(), true);
      if (!asked->uses_z3_alone && !confirmed.empty())
        confirmed = solver::Judge{}.confirm(pair.file(), pair.input().text(), solution.conflicts, deadline,
                                            std::launch::async | std::launch::deferred);
      const auto conflicts =
          oracle::describe_conflicts(pair.file(), pair.input(), solution.conflicts, confirmed, nullptr, deadline);
      asked->text.style = request.style;
      emit(request.format == Format::Json ? report::json::render(pair, solution, conflicts)
                                          : report::render_text(pair, solution, conflicts, asked->text));
    }
    return solution.verdict == solver::Verdict::Holds ? status::success : status::failure;
  };
  return on_pair(
      {.name = "solve",
       .title = "decide whether any way of matching meets every check",
       .description = "Decides whether any way of matching meets every check, without running FileCheck's algorithm. "
                      "Exits with 0 if one does, and with 1 if none does or the answer is unknown.",
       .example = "whycheck solve --case dag --emit-smt2 | z3 -in",
       .options = {all_option(asked->text),
                   choice_option("engine", {"search", "z3"},
                                 "z3 gives Z3 the definition and does nothing else (default: search)",
                                 [asked](std::size_t index) { asked->uses_z3_alone = index == 1; }),
                   switch_option("emit-smt2", "print the problem as SMT-LIB instead of the result",
                                 asked->emits_smt2)}},
      {run});
}

}  // namespace cli
