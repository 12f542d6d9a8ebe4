#include "semantics/parse/defines.hpp"

#include "semantics/parse/numeric.hpp"

namespace semantics::parse {
namespace {

void define_number(std::string_view text, Scope& scope) {
  const NumericBlock block = parse_numeric_block(text, NumericSyntax::Full, std::nullopt, scope);
  if (!block.defines || block.expression.postfix.empty()) {
    throw SyntaxError(text.substr(text.size()), "missing operand in expression");
  }
  std::vector<Fault> faults;
  const auto value = evaluate(block.expression, scope.storage().defines, faults);
  if (value) {
    scope.storage().defines.bind(*block.defines, *value);
    return;
  }
  // FileCheck reports these errors without a location, and shortens the overflow message.
  for (Fault& fault : faults) {
    fault = {{}, fault.at.data() == text.data() && fault.at.size() == text.size() ? "overflow error" : fault.message};
  }
  throw SyntaxError(std::move(faults));
}

void define_string(std::string_view text, Scope& scope) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) throw SyntaxError(text, "missing equal sign in global definition");
  const std::string_view written = text.substr(0, equals);
  std::string_view rest = written;
  const Name name = parse_name(rest);
  if (name.is_pseudo() || !rest.empty()) {
    throw SyntaxError(written, "invalid name in string variable definition '" + std::string{written} + "'");
  }
  scope.refuse_if_number(name);
  const VariableId variable = scope.define_string(name);
  // If -D defines a string twice, FileCheck keeps the first value. For a number it keeps the last.
  Bindings& values = scope.storage().defines;
  if (values.find(variable) == nullptr) values.bind(variable, text.substr(equals + 1));
}

}  // namespace

void parse_defines(const std::vector<std::string>& defines, Scope& scope) {
  if (defines.empty()) return;
  // As in FileCheck, errors point into a made-up listing of the options, with lines such as
  // `Global define #1: #N=1 (parsed as: [[#N:1]])`.
  std::string listing;
  std::vector<Span> spans;
  for (std::string define : defines) {
    listing += "Global define #" + std::to_string(spans.size() + 1) + ": ";
    const std::size_t equals = define.find('=');
    const bool numeric = define.starts_with('#') && equals != std::string::npos;
    if (numeric) {
      listing += define + " (parsed as: [[";
      define[equals] = ':';
    }
    spans.push_back({Offset{listing.size()}, Offset{listing.size() + define.size()}});
    listing += define + (numeric ? "]])\n" : "\n");
  }
  const Source& source = scope.storage().sources.emplace_back("Global defines", std::move(listing));

  std::vector<Fault> faults;
  for (const Span span : spans) {
    std::string_view text = slice(source.text(), span);
    try {
      if (consume(text, "#")) {
        define_number(text, scope);
      } else {
        define_string(text, scope);
      }
    } catch (const SyntaxError& error) {
      faults.insert(faults.end(), error.faults.begin(), error.faults.end());
    }
  }
  if (!faults.empty()) throw SyntaxError(std::move(faults));
}

}  // namespace semantics::parse
