#include "semantics/parse/scope.hpp"

namespace semantics::parse {

std::optional<Name> try_name(std::string_view& rest) {
  std::size_t length = rest.starts_with('$') || rest.starts_with('@') ? 1 : 0;
  if (length == rest.size() || !is_word(rest[length]) || is_digit(rest[length])) return std::nullopt;
  while (length < rest.size() && is_word(rest[length])) ++length;
  const Name name{rest.substr(0, length)};
  rest.remove_prefix(length);
  return name;
}

Name parse_name(std::string_view& rest) {
  if (const auto name = try_name(rest)) return *name;
  if (rest.empty()) throw SyntaxError(rest, "empty variable name");
  if (rest == "@") throw SyntaxError(rest.substr(1), "empty pseudo variable name");
  if (rest == "$") throw SyntaxError(rest.substr(1), "empty global variable name");
  throw SyntaxError(rest, "invalid variable name");
}

Scope::Scope(Storage& storage) : storage_(storage) { number({"@LINE"}, {}, std::nullopt); }

Scope::String& Scope::string_named(Name name) {
  const auto [entry, is_new] = strings_.try_emplace(name.text);
  if (is_new) entry->second.id = storage_.variables.add({name.text});
  return entry->second;
}

VariableId Scope::define_string(Name name) {
  String& variable = string_named(name);
  variable.defined = true;
  return variable.id;
}

const Scope::Number& Scope::number(Name name, const Format& format, std::optional<Line> defined_on) {
  const auto [entry, is_new] = numbers_.try_emplace(name.text);
  if (is_new) entry->second = {storage_.variables.add({name.text}), format, defined_on};
  return entry->second;
}

void Scope::refuse_if_number(Name name) const {
  if (!numbers_.contains(name.text)) return;
  throw SyntaxError(name.text, "numeric variable with name '" + std::string{name.text} + "' already exists");
}

void Scope::refuse_if_string(Name name) const {
  const auto entry = strings_.find(name.text);
  if (entry == strings_.end() || !entry->second.defined) return;
  throw SyntaxError(name.text, "string variable with name '" + std::string{name.text} + "' already exists");
}

}  // namespace semantics::parse
