#include "semantics/parse/numeric.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "semantics/limits.hpp"
#include "semantics/quotation.hpp"

namespace semantics::parse {
namespace {

constexpr const char* missing_operand = "missing operand in expression";
constexpr const char* bad_format = "invalid matching format specification in expression";

struct Function {
  std::string_view name;
  Term::Kind kind;
};
constexpr std::array<Function, 6> functions{{{"add", Term::Kind::Add},
                                             {"sub", Term::Kind::Subtract},
                                             {"mul", Term::Kind::Multiply},
                                             {"div", Term::Kind::Divide},
                                             {"max", Term::Kind::Max},
                                             {"min", Term::Kind::Min}}};

/// What is needed of a sub-expression to infer the implicit format, and to report a conflict of formats.
struct Operand {
  std::string_view text;
  std::optional<Format> format;
  bool conflicted = false;
};

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, NumericSyntax syntax, std::optional<Line> line, Scope& scope)
      : rest_(text), legacy_(syntax == NumericSyntax::LegacyLine), line_(line), scope_(scope) {}

  Operand parse(bool may_be_constraint) {
    const std::string_view start = rest_;
    Operand result = legacy_ ? named(parse_name(rest_)) : operand(may_be_constraint);
    while (!rest_.empty()) {
      result = operation(start, result);
      if (legacy_ && !rest_.empty()) {
        throw SyntaxError(rest_, "unexpected characters at end of expression " + quotation(rest_, '\'', SIZE_MAX));
      }
    }
    return result;
  }

  std::vector<Term> postfix;
  std::vector<Fault> format_conflicts;

 private:
  Operand operand(bool may_be_constraint = false) {
    if (rest_.starts_with('(')) {
      if (legacy_) throw SyntaxError(rest_, "parenthesized expression not permitted here");
      return parenthesised();
    }
    if (const auto name = legacy_ ? std::nullopt : try_name(rest_)) return named(*name);
    const std::string_view start = rest_;
    const bool negative = consume(rest_, "-");
    const unsigned radix = legacy_ ? 10 : consume_radix(rest_);
    // Unless it ends the expression, a bare `0x` is read as zero.
    const bool is_bare = radix != 10 && !rest_.empty();
    auto digits = consume_digits(rest_, radix);
    if (!digits && is_bare) digits = "0";
    if (!digits) {
      throw SyntaxError(start,
                        may_be_constraint ? "invalid matching constraint or operand format" : "invalid operand format");
    }
    postfix.push_back({.number = (negative ? "-" : "") + *digits});
    return {.text = since(start)};
  }

  Operand named(Name name) {
    if (trim_left(rest_).starts_with('(')) {
      if (legacy_) throw SyntaxError(name.text, "unexpected function call");
      return call(name.text);
    }
    if (name.is_pseudo() && name.text != "@LINE") {
      throw SyntaxError(name.text, "invalid pseudo numeric variable " + quotation(name.text, '\'', SIZE_MAX));
    }
    const Scope::Number& number = scope_.number(name, {}, std::nullopt);
    if (line_ && number.first_defined == line_) {
      throw SyntaxError(name.text, "numeric variable " + quotation(name.text, '\'', SIZE_MAX) +
                                       " defined earlier in the same CHECK directive");
    }
    postfix.push_back({.kind = Term::Kind::Variable, .variable = number.id, .name = name.text});
    return {name.text, number.format};
  }

  Operand parenthesised() {
    open();
    if (rest_.empty()) throw SyntaxError(rest_, missing_operand);
    Operand result = operand();
    while (!at(")")) result = operation(rest_, result);
    close("missing ')' at end of nested expression");
    return result;
  }

  Operand call(std::string_view name) {
    const auto function = std::ranges::find(functions, name, &Function::name);
    if (function == functions.end())
      throw SyntaxError(name, "call to undefined function " + quotation(name, '\'', SIZE_MAX));
    open();
    std::vector<Operand> arguments;
    while (!at(")")) {
      if (rest_.starts_with(',')) throw SyntaxError(rest_, "missing argument");
      const std::string_view start = rest_;
      arguments.push_back(operand());
      while (!at(",)")) arguments.back() = operation(start, arguments.back());
      if (!consume(rest_, ",")) break;
      if (at(")") && !rest_.empty()) throw SyntaxError(rest_, "missing argument");
    }
    close("missing ')' at end of call expression");
    if (arguments.size() != 2) {
      throw SyntaxError(name, "function " + quotation(name, '\'', SIZE_MAX) + " takes 2 arguments but " +
                                  std::to_string(arguments.size()) + " given");
    }
    // Where a message should quote the call, FileCheck quotes the text after it.
    return combine(function->kind, rest_, arguments[0], arguments[1]);
  }

  Operand operation(std::string_view start, const Operand& left) {
    rest_ = trim_left(rest_);
    if (rest_.empty()) return left;
    const bool adds = consume(rest_, "+");
    if (!adds && !consume(rest_, "-"))
      throw SyntaxError(rest_, "unsupported operation " + quotation(rest_.substr(0, 1), '\'', SIZE_MAX));
    rest_ = trim_left(rest_);
    if (rest_.empty()) throw SyntaxError(rest_, missing_operand);
    const Operand right = operand();
    return combine(adds ? Term::Kind::Add : Term::Kind::Subtract, since(start), left, right);
  }

  Operand combine(Term::Kind kind, std::string_view text, const Operand& left, const Operand& right) {
    postfix.push_back({.kind = kind});
    Operand result{text, left.format ? left.format : right.format, left.conflicted || right.conflicted};
    if (!result.conflicted && left.format && right.format && left.format != right.format) {
      result.conflicted = true;
      format_conflicts.push_back({text, "implicit format conflict between " + quotation(left.text, '\'', SIZE_MAX) +
                                            " (" + left.format->spelling() + ") and " +
                                            quotation(right.text, '\'', SIZE_MAX) + " (" + right.format->spelling() +
                                            "), need an explicit format specifier"});
    }
    return result;
  }

  void open() {
    if (++depth_ > limits::nesting) {
      throw SyntaxError(rest_, "parentheses nest more than " + std::to_string(limits::nesting) + " deep");
    }
    rest_ = trim_left(trim_left(rest_).substr(1));
  }

  void close(const char* otherwise) {
    if (!consume(rest_, ")")) throw SyntaxError(rest_, otherwise);
    --depth_;
  }

  /// Skips blanks, and tells whether the text ends or goes on with one of `stops`.
  bool at(std::string_view stops) {
    rest_ = trim_left(rest_);
    return rest_.empty() || stops.find(rest_.front()) != std::string_view::npos;
  }

  [[nodiscard]] std::string_view since(std::string_view start) const {
    return start.substr(0, start.size() - rest_.size());
  }

  std::string_view rest_;
  bool legacy_;
  std::optional<Line> line_;
  Scope& scope_;
  std::size_t depth_ = 0;
};

struct WrittenFormat {
  Format format;
  /// Whether u, d, x or X is written. If not, a variable's format replaces this one, precision included.
  bool has_conversion = false;
};

WrittenFormat parse_format(std::string_view text) {
  if (!consume(text, "%")) throw SyntaxError(text, bad_format);
  const std::string_view flag = text;
  WrittenFormat written;
  written.format.alternate = consume(text, "#");
  if (consume(text, ".")) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), written.format.precision);
    if (error != std::errc{} || written.format.precision > limits::precision) {
      throw SyntaxError(text, "invalid precision in format specifier");
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  }
  if (!text.empty()) {
    if (std::string_view{"udxX"}.find(text.front()) == std::string_view::npos) {
      throw SyntaxError(text, "invalid format specifier in expression");
    }
    written.format.conversion = text.front();
    written.has_conversion = true;
    text = trim_left(text.substr(1));
  }
  if (written.format.alternate && !written.format.is_hex()) {
    throw SyntaxError(flag, "alternate form only supported for hex values");
  }
  if (!text.empty()) throw SyntaxError(text, bad_format);
  return written;
}

VariableId parse_definition(std::string_view text, const Format& format, std::optional<Line> line, Scope& scope) {
  const Name name = parse_name(text);
  if (name.is_pseudo()) throw SyntaxError(name.text, "definition of pseudo numeric variable unsupported");
  scope.refuse_if_string(name);
  text = trim_left(text);
  if (!text.empty()) throw SyntaxError(text, "unexpected characters after numeric variable name");
  const Scope::Number& number = scope.number(name, format, line);
  if (number.format != format) throw SyntaxError(text, "format different from previous variable definition");
  return number.id;
}

}  // namespace

NumericBlock parse_numeric_block(std::string_view text, NumericSyntax syntax, std::optional<Line> line, Scope& scope) {
  NumericBlock block{.expression = {.text = text}};
  WrittenFormat written;
  if (const std::size_t comma = text.find(','); comma < text.find('(')) {
    written = parse_format(trim(text.substr(0, comma)));
    text.remove_prefix(comma + 1);
  }
  block.expression.format = written.format;

  std::optional<std::string_view> definition;
  if (const std::size_t colon = text.find(':'); colon != std::string_view::npos) {
    definition = trim_left(text.substr(0, colon));
    text.remove_prefix(colon + 1);
  }

  text = trim_left(text);
  const bool constrained = consume(text, "==");
  text = trim(text);
  if (!text.empty()) {
    ExpressionParser parser{text, syntax, line, scope};
    const Operand result = parser.parse(!constrained);
    if (!written.has_conversion && result.conflicted) throw SyntaxError(std::move(parser.format_conflicts));
    if (!written.has_conversion && result.format) block.expression.format = *result.format;
    block.expression.postfix = std::move(parser.postfix);
  } else if (constrained) {
    throw SyntaxError(text, "empty numeric expression should not have a constraint");
  }

  if (definition) block.defines = parse_definition(*definition, block.expression.format, line, scope);
  return block;
}

}  // namespace semantics::parse
