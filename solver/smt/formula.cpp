#include "solver/smt/formula.hpp"

#include <algorithm>

namespace solver::smt {
namespace {

class Printer {
 public:
  explicit Printer(const Formula& formula) : formula_(formula), declared_(formula.atoms.size()) {}

  std::string print(bool with_core) && {
    out_ = "(set-option :produce-unsat-cores true)\n(set-logic QF_FD)\n";
    std::vector<Literal> names;
    for (const Section& section : formula_.sections) {
      print_section(section);
      if (section.name) names.push_back(*section.name);
    }
    out_ += "\n; Can every rule hold?\n(check-sat-assuming (";
    for (const Literal name : names) out_ += "\n  " + text_of(name);
    out_ += with_core ? "))\n(get-unsat-core)\n" : "))\n";
    return std::move(out_);
  }

 private:
  void print_section(const Section& section) {
    out_ += "\n; " + section.comment + "\n";
    if (section.name) declare({*section.name});
    for (const Clause& clause : section.clauses) {
      declare(clause.conditions);
      declare(clause.alternatives);
    }
    for (const auto& literals : section.at_most_one) declare(literals);

    std::vector<std::string> facts;
    for (const Clause& clause : section.clauses) {
      const std::string result = joined("or", clause.alternatives);
      facts.push_back(clause.conditions.empty() ? result
                                                : "(=> " + joined("and", clause.conditions) + " " + result + ")");
    }
    for (const auto& literals : section.at_most_one) facts.push_back(joined("(_ at-most 1)", literals));
    const std::string head = section.name ? "(assert (=> " + text_of(*section.name) + " " : "(assert ";
    for (const std::string& fact : facts) out_.append(head).append(fact).append(section.name ? "))\n" : ")\n");
  }

  void declare(const std::vector<Literal>& literals) {
    for (const Literal literal : literals) {
      if (declared_[literal.atom.value()]) continue;
      declared_[literal.atom.value()] = true;
      const Atom& atom = formula_.atoms[literal.atom];
      out_ += "(declare-const " + atom.name + " Bool)" + (atom.comment.empty() ? "" : " ; " + atom.comment) + "\n";
    }
  }

  [[nodiscard]] std::string joined(const std::string& function, const std::vector<Literal>& literals) const {
    if (literals.size() < 2) return literals.empty() ? "false" : text_of(literals.front());
    std::string text = "(" + function;
    for (const Literal literal : literals) text += " " + text_of(literal);
    return text + ")";
  }

  [[nodiscard]] std::string text_of(Literal literal) const {
    const std::string& name = formula_.atoms[literal.atom].name;
    return literal.negated ? "(not " + name + ")" : name;
  }

  const Formula& formula_;
  std::vector<bool> declared_;
  std::string out_;
};

}  // namespace

void Section::require(std::vector<Literal> conditions, std::vector<Literal> alternatives) {
  if (std::ranges::count(conditions, never) + std::ranges::count(alternatives, always) > 0) return;
  std::erase(conditions, always);
  std::erase(alternatives, never);
  clauses.push_back({std::move(conditions), std::move(alternatives)});
}

void Formula::add(Section section, const std::string& name) {
  std::erase_if(section.at_most_one, [](const auto& literals) { return literals.size() < 2; });
  if (section.clauses.empty() && section.at_most_one.empty()) return;
  if (!name.empty()) section.name = atom(name);
  sections.push_back(std::move(section));
}

std::string print(const Formula& formula, bool with_core) { return Printer{formula}.print(with_core); }

}  // namespace solver::smt
