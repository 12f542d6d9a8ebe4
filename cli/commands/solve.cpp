#include "cli/commands/commands.hpp"
#include "cli/pair_command.hpp"
#include "cli/render/json.hpp"
#include "cli/render/text.hpp"
#include "oracle/conflicts.hpp"

namespace cli {
namespace {

std::string smt2_for(const Request& request, const solver::Solution& solution) {
  auto text = to_smt2(request.pair.file(), request.pair.input(), solution, request.deadline);
  if (!text) throw UserError("the formula is too large to write out, or the time ran out", "limit");
  return std::move(*text);
}

}  // namespace

int solve(const Invocation& invocation) {
  constexpr std::string_view summary =
      "Decides whether any way of matching meets every check, without running FileCheck's algorithm.\n"
      "Exits with 0 if one does, and with 1 if none does or the answer is unknown.\n\n"
      "example: whycheck solve --case dag --emit-smt2 | z3 -in\n";
  TextOptions options;
  bool emits_smt2 = false;
  const auto run = [&](const Request& request) {
    const Pair& pair = request.pair;
    const auto deadline = request.deadline;
    const solver::Solution solution = solver::solve(pair.file(), pair.input().text(), {.deadline = deadline});
    if (emits_smt2) {
      request.emit(smt2_for(request, solution));
    } else {
      const auto conflicts = oracle::study_conflicts(pair.file(), pair.input(), solution.conflicts, nullptr, deadline);
      options.style = request.style;
      request.emit(request.format == Format::Json ? json::render(pair, solution, conflicts)
                                                  : render_text(pair, solution, conflicts, options));
    }
    return solution.verdict == solver::Verdict::Holds ? status::success : status::failure;
  };
  return run_on_pair(
      invocation,
      {summary,
       {options.all_flag(),
        command_line::switch_flag("emit-smt2", "print the problem as SMT-LIB instead of the result", emits_smt2)},
       run});
}

}  // namespace cli
