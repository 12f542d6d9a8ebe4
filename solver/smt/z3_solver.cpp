#include "solver/smt/z3_solver.hpp"

#include <z3++.h>

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "semantics/limits.hpp"

namespace solver::smt {

namespace {

/// Returns false if the deadline has passed.
bool set_limits(z3::solver& solver, Deadline deadline, unsigned effort) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  if (left <= 0) return false;
  z3::params parameters{solver.ctx()};
  parameters.set("timeout", static_cast<unsigned>(std::min<std::int64_t>(left, std::numeric_limits<unsigned>::max())));
  parameters.set("rlimit", effort);
  parameters.set("ctrl_c", false);
  solver.set(parameters);
  return true;
}

}  // namespace

Z3Context::Z3Context() = default;
Z3Context::~Z3Context() = default;

z3::context& Z3Context::get() {
  if (!context_) context_ = std::make_unique<z3::context>();
  return *context_;
}

struct Z3Solver::State {
  z3::context& context;
  const Formula& formula;
  z3::solver solver{context, "QF_FD"};
  std::vector<z3::expr> atoms{context.bool_val(true)};
  std::vector<z3::expr> names;
  std::unordered_map<unsigned, semantics::DirectiveId> directive_named;
  std::size_t sections_loaded = 0;
  std::size_t literals_loaded = 0;
  z3::model model{context};

  z3::expr expr_of(Literal literal) {
    while (atoms.size() <= literal.atom.value()) {
      atoms.push_back(context.constant(context.int_symbol(static_cast<int>(atoms.size())), context.bool_sort()));
    }
    const z3::expr& atom = atoms[literal.atom.value()];
    return literal.negated ? !atom : atom;
  }

  z3::expr_vector vector_of(std::span<const Literal> literals) {
    z3::expr_vector vector{context};
    for (const Literal literal : literals) vector.push_back(expr_of(literal));
    return vector;
  }

  /// Limits memory by limiting the size of the formula. Z3's own memory limit counts the whole process, so solves in
  /// parallel threads would make each other fail.
  void count_literals(std::size_t count) {
    constexpr std::size_t most_literals = 8'000'000;
    literals_loaded += count;
    if (literals_loaded > most_literals) throw semantics::LimitReached("the formula is too large for Z3");
  }

  void load(const Section& section, Deadline deadline) {
    if (section.name) names.push_back(expr_of(*section.name));
    if (section.name && section.directive) directive_named.emplace(names.back().id(), *section.directive);
    for (const Clause& clause : section.clauses) {
      semantics::check_clock(deadline);
      count_literals(clause.alternatives.size() + clause.conditions.size());
      z3::expr_vector either = vector_of(clause.alternatives);
      for (const Literal condition : clause.conditions) either.push_back(expr_of(!condition));
      if (section.name) either.push_back(!names.back());
      solver.add(either.empty() ? context.bool_val(false) : z3::mk_or(either));
    }
    for (const auto& literals : section.at_most_one) {
      const z3::expr bound = z3::atmost(vector_of(literals), 1);
      solver.add(section.name ? z3::implies(names.back(), bound) : bound);
    }
  }
};

Z3Solver::Z3Solver(Z3Context& context, const Formula& formula)
    : state_(std::make_unique<State>(State{context.get(), formula})) {}

Z3Solver::~Z3Solver() = default;

void Z3Solver::limit(Literal guard, std::span<const Literal> literals, std::size_t most) {
  if (literals.size() <= most) return;
  const z3::expr bound = z3::atmost(state_->vector_of(literals), static_cast<unsigned>(most));
  state_->solver.add(z3::implies(state_->expr_of(guard), bound));
}

std::optional<bool> Z3Solver::check(std::span<const Literal> assumptions, Deadline deadline) try {
  State& state = *state_;
  for (; state.sections_loaded < state.formula.sections.size(); ++state.sections_loaded) {
    if (Clock::now() >= deadline) return std::nullopt;
    state.load(state.formula.sections[state.sections_loaded], deadline);
  }
  if (!set_limits(state.solver, deadline, 0)) return std::nullopt;
  z3::expr_vector assumed = state.vector_of(assumptions);
  for (const z3::expr& name : state.names) assumed.push_back(name);
  const z3::check_result result = state.solver.check(assumed);
  if (result == z3::sat) state.model = state.solver.get_model();
  if (result == z3::unknown && state.solver.reason_unknown().find("memory") != std::string::npos)
    throw semantics::LimitReached("Z3 ran out of memory");
  return result == z3::unknown ? std::nullopt : std::optional{result == z3::sat};
} catch (const z3::exception& error) {
  if (std::string_view{error.msg()}.find("memory") == std::string_view::npos) throw;
  throw semantics::LimitReached("Z3 ran out of memory");
}

bool Z3Solver::holds(Literal literal) const { return state_->model.eval(state_->expr_of(literal), true).is_true(); }

std::vector<semantics::DirectiveId> Z3Solver::core() const {
  std::vector<semantics::DirectiveId> directives;
  for (const z3::expr& name : state_->solver.unsat_core()) {
    const auto named = state_->directive_named.find(name.id());
    if (named != state_->directive_named.end()) directives.push_back(named->second);
  }
  return directives;
}

struct ScriptSolver::State {
  z3::context& context;
  z3::solver solver{context, z3::solver::simple{}};
  std::optional<unsigned> effort;
  Clock::time_point limits_set;
  z3::model model{context};
};

ScriptSolver::ScriptSolver(Z3Context& context) : state_(std::make_unique<State>(State{context.get()})) {
  // Z3's older simplex solver is twice as quick on these scripts, which only compare integers.
  state_->solver.set("arith.solver", 2U);
  // With thousands of bounds on one unknown, propagating them costs more than the conflicts that it saves.
  state_->solver.set("arith.propagation_mode", 0U);
}

ScriptSolver::~ScriptSolver() = default;

std::optional<bool> ScriptSolver::check(const std::string& script, Deadline deadline, unsigned effort) {
  z3::solver& solver = state_->solver;
  const z3::expr_vector assertions = state_->context.parse_string(script.c_str());
  // Setting the limits takes as long as a small check, so the time-out may be a little stale.
  constexpr std::chrono::milliseconds staleness{100};
  if (effort != state_->effort || Clock::now() - staleness > state_->limits_set) {
    if (!set_limits(solver, deadline, effort)) return std::nullopt;
    state_->effort = effort;
    state_->limits_set = Clock::now();
  }
  solver.push();
  solver.add(assertions);
  const z3::check_result result = solver.check();
  if (result == z3::sat) state_->model = solver.get_model();
  solver.pop();
  return result == z3::unknown ? std::nullopt : std::optional{result == z3::sat};
}

std::size_t ScriptSolver::value_of(const std::string& unknown) const {
  return state_->model.eval(state_->context.int_const(unknown.c_str()), true).get_numeral_uint64();
}

}  // namespace solver::smt
