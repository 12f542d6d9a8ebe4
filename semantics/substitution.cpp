#include "semantics/substitution.hpp"

namespace semantics {

bool Substitution::evaluate(const Directive& directive, Bindings& bindings) {
  texts_.clear();
  numbers_.clear();
  faults_.clear();
  if (directive.sets_line()) bindings.bind(line_variable, std::to_string(directive.line.value()));
  for (const Piece& piece : directive.pattern.pieces) {
    if (piece.kind == Piece::Kind::NumericUse) {
      texts_.emplace_back(numbers_.emplace_back(text_of(*piece.expression, bindings, faults_).value_or("")));
    } else if (piece.kind == Piece::Kind::StringUse) {
      const std::string* value = bindings.find(piece.variable);
      if (value == nullptr) faults_.push_back(undefined_variable(piece.text));
      texts_.push_back(value == nullptr ? std::string_view{} : *value);
    }
  }
  return faults_.empty();
}

}  // namespace semantics
