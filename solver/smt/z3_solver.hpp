// The only door to Z3.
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

/// Follows a formula as sections are added to it.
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
  /// After a yes.
  [[nodiscard]] bool holds(Literal literal) const;
  /// After a no: the directives of the sections that Z3 used to show it.
  [[nodiscard]] std::vector<semantics::DirectiveId> core() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace solver::smt
