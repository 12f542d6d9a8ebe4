// Takes the place of z3_solver.cpp in the playground. Each question for Z3 ends as a limit, so the answer is "unknown".
#include "semantics/limits.hpp"
#include "solver/smt/z3_solver.hpp"

namespace z3 {
class context {};
}  // namespace z3

namespace solver::smt {
namespace {

[[noreturn]] void lack_z3() { throw semantics::LimitReached("only Z3 could decide this, and the playground has none"); }

}  // namespace

Z3Context::Z3Context() = default;
Z3Context::~Z3Context() = default;
z3::context& Z3Context::get() { lack_z3(); }

struct Z3Solver::State {};
Z3Solver::Z3Solver(Z3Context& /*context*/, const Formula& /*formula*/) {}
Z3Solver::~Z3Solver() = default;
void Z3Solver::limit(Literal /*guard*/, std::span<const Literal> /*literals*/, std::size_t /*most*/) {}
std::optional<bool> Z3Solver::check(std::span<const Literal> /*assumptions*/, Deadline /*deadline*/) { lack_z3(); }
bool Z3Solver::holds(Literal /*literal*/) const { lack_z3(); }
std::vector<semantics::DirectiveId> Z3Solver::core() const { lack_z3(); }

struct ScriptSolver::State {};
ScriptSolver::ScriptSolver(Z3Context& /*context*/) {}
ScriptSolver::~ScriptSolver() = default;
std::optional<bool> ScriptSolver::check(const std::string& /*script*/, Deadline /*deadline*/, unsigned /*effort*/) {
  lack_z3();
}
std::size_t ScriptSolver::value_of(const std::string& /*unknown*/) const { lack_z3(); }

}  // namespace solver::smt
