#include "semantics/number.hpp"

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>

#include "semantics/bindings.hpp"
#include "semantics/limits.hpp"
#include "semantics/text.hpp"

namespace semantics {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

constexpr const char* overflow = "unable to substitute variable or numeric expression: overflow error";

/// Converting a number takes time quadratic in its length.
void limit_digits(std::size_t digits) {
  if (digits > limits::digits) throw LimitReached("a number has more than 100,000 digits");
}

Integer integer_of(const std::string& number) {
  limit_digits(number.size());
  return Integer{number};
}

Integer product(const Integer& left, const Integer& right) {
  Integer result = left * right;
  if (result != 0) limit_digits(msb(abs(result)) * 3 / 10);
  return result;
}

unsigned digit_value(char c) {
  if (is_digit(c)) return static_cast<unsigned>(c - '0');
  return is_letter(c) ? static_cast<unsigned>(to_lower(c) - 'a') + 10 : 36;
}

std::string hex_digits(const Integer& value, bool upper) {
  std::vector<unsigned char> nibbles;
  export_bits(value, std::back_inserter(nibbles), 4);
  const std::string_view digits = upper ? "0123456789ABCDEF" : "0123456789abcdef";
  std::string text;
  for (const unsigned char nibble : nibbles) text += digits[nibble];
  return text;
}

std::optional<Integer> apply(Term::Kind kind, const Integer& left, const Integer& right) {
  switch (kind) {
    case Term::Kind::Add: return left + right;
    case Term::Kind::Subtract: return left - right;
    case Term::Kind::Multiply: return product(left, right);
    case Term::Kind::Divide: return right == 0 ? std::nullopt : std::optional{left / right};
    case Term::Kind::Max: return std::max(left, right);
    default: return std::min(left, right);
  }
}

}  // namespace

std::string Format::spelling() const {
  return std::string{alternate ? "%#" : "%"} + (precision > 0 ? "." + std::to_string(precision) : "") + conversion;
}

std::string Format::wildcard() const {
  std::string letters;
  if (is_hex()) letters = conversion == 'x' ? "a-f" : "A-F";
  const std::string head = std::string{conversion == 'd' ? "-?" : ""} + (alternate ? "0x" : "");
  const std::string digit = "[0-9" + letters + "]";
  if (precision == 0) return head + digit + "+";
  return head + "([1-9" + letters + "]" + digit + "*)?" + digit + "{" + std::to_string(precision) + "}";
}

std::string Format::read(std::string_view text) const {
  const bool negative = consume(text, "-");
  // With --ignore-case, `0X1F` matches but only its 0 is read.
  if (alternate) consume(text, "0x");
  const std::string magnitude = consume_digits(text, is_hex() ? 16 : 10).value_or("0");
  return negative && magnitude != "0" ? "-" + magnitude : magnitude;
}

std::optional<std::string> Format::write(const std::string& number) const {
  const bool negative = number.starts_with('-');
  if (negative && conversion != 'd') return std::nullopt;
  std::string digits = is_hex() ? hex_digits(integer_of(number), conversion == 'X') : number.substr(negative ? 1 : 0);
  if (digits.size() < precision) digits.insert(0, precision - digits.size(), '0');
  return std::string{negative ? "-" : ""} + (alternate ? "0x" : "") + digits;
}

std::optional<std::string> consume_digits(std::string_view& rest, unsigned radix) {
  std::string_view digits{rest.begin(), std::ranges::find_if(rest, [&](char c) { return digit_value(c) >= radix; })};
  if (digits.empty()) return std::nullopt;
  rest.remove_prefix(digits.size());
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
  if (radix == 10) return std::string{digits};
  limit_digits(digits.size());
  Integer value;
  for (const char c : digits) value = (value * radix) + digit_value(c);
  return value.str();
}

std::optional<std::string> evaluate(const Expression& expression, const Bindings& bindings,
                                    std::vector<Fault>& faults) {
  // An operand without a value is carried along, so that every fault is reported and not only the first.
  std::vector<std::optional<Integer>> stack;
  std::size_t digits_read = 0;
  for (const Term& term : expression.postfix) {
    if (term.kind == Term::Kind::Number) {
      stack.emplace_back(integer_of(term.number));
    } else if (term.kind == Term::Kind::Variable) {
      const std::string* value = bindings.find(term.variable);
      // An evaluation cannot be interrupted, so its work must be bounded however often it reads a long number.
      digits_read += value == nullptr ? 0 : value->size();
      if (digits_read > limits::digits_read) throw LimitReached("an expression reads more than 1,000,000 digits");
      if (value == nullptr) faults.push_back(undefined_variable(term.name));
      stack.push_back(value == nullptr ? std::nullopt : std::optional{integer_of(*value)});
    } else {
      const std::optional<Integer> right = std::move(stack.back());
      stack.pop_back();
      std::optional<Integer>& left = stack.back();
      const bool defined = left && right;
      left = left && right ? apply(term.kind, *left, *right) : std::nullopt;
      if (defined && !left) faults.push_back({expression.text, overflow});
    }
  }
  const std::optional<Integer>& result = stack.back();
  return result ? std::optional{result->str()} : std::nullopt;
}

std::optional<std::string> text_of(const Expression& expression, const Bindings& bindings, std::vector<Fault>& faults) {
  const auto number = evaluate(expression, bindings, faults);
  if (!number) return std::nullopt;
  auto text = expression.format.write(*number);
  if (!text) faults.push_back({expression.text, overflow});
  return text;
}

}  // namespace semantics
