// Hands a Formula to Z3. Only z3_solver.cpp includes Z3's headers.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "solver/smt/formula.hpp"
#include "solver/solver.hpp"

namespace z3 {
class context;
}

namespace solver::smt {

/// Making a context takes longer than most whole solves, so it is put off until one is needed.
class Z3Context {
 public:
  Z3Context();
  Z3Context(const Z3Context&) = delete;
  Z3Context& operator=(const Z3Context&) = delete;
  ~Z3Context();

  z3::context& get();

 private:
  std::unique_ptr<z3::context> context_;
};

/// An incremental solver for a formula that may grow: each `check` first loads the sections added since the last.
class Z3Solver {
 public:
  Z3Solver(Z3Context& context, const Formula& formula);
  Z3Solver(const Z3Solver&) = delete;
  Z3Solver& operator=(const Z3Solver&) = delete;
  ~Z3Solver();

  /// While `guard` is assumed, no more than `most` of `literals` hold.
  void limit(Literal guard, std::span<const Literal> literals, std::size_t most);

  /// Whether every section can hold together with `assumptions`; nothing if the deadline comes first. Throws
  /// LimitReached.
  [[nodiscard]] std::optional<bool> check(std::span<const Literal> assumptions, Deadline deadline);
  /// The literal's value in the model, after `check` has returned true.
  [[nodiscard]] bool holds(Literal literal) const;
  /// The directives whose sections are in the unsat core, after `check` has returned false.
  [[nodiscard]] std::vector<semantics::DirectiveId> core() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Decides SMT-LIB scripts over integers, each by itself.
class ScriptSolver {
 public:
  explicit ScriptSolver(Z3Context& context);
  ScriptSolver(const ScriptSolver&) = delete;
  ScriptSolver& operator=(const ScriptSolver&) = delete;
  ~ScriptSolver();

  /// Whether the script's assertions can all hold. Nothing if the deadline comes first, or if `effort` is not 0 and Z3
  /// needs more steps than that.
  [[nodiscard]] std::optional<bool> check(const std::string& script, Deadline deadline, unsigned effort = 0);
  /// An unknown's value in the model, after `check` has returned true.
  [[nodiscard]] std::size_t value_of(const std::string& unknown) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace solver::smt
