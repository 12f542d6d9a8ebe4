#include "semantics/directive.hpp"

namespace semantics {

std::string_view suffix_of(Kind kind) {
  switch (kind) {
    case Kind::Next: return "-NEXT";
    case Kind::Same: return "-SAME";
    case Kind::Empty: return "-EMPTY";
    case Kind::Not: return "-NOT";
    case Kind::Dag: return "-DAG";
    case Kind::Label: return "-LABEL";
    default: return "";
  }
}

std::string Directive::name() const {
  if (kind == Kind::EndOfInput) return "implicit EOF";
  return std::string{prefix} + std::string{count > 1 ? "-COUNT" : suffix_of(kind)} + (literal ? "{LITERAL}" : "");
}

}  // namespace semantics
