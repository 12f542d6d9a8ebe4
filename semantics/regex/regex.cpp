// The dialect is POSIX extended syntax with \1 to \9, [[:<:]] and [[:>:]]. Of several errors in one regex, the parser
// reports the one that FileCheck would.
#include "semantics/regex/regex.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "semantics/limits.hpp"
#include "semantics/regex/bracket.hpp"
#include "semantics/text.hpp"

namespace semantics {
namespace {

using NodeKind = RegexNode::Kind;

constexpr const char* bad_parentheses = "parentheses not balanced";
constexpr const char* bad_operand = "repetition-operator operand invalid";
constexpr const char* bad_count = "invalid repetition count(s)";

class Parser {
 public:
  Parser(Regex& regex, bool ignore_case, Release release)
      : regex_(regex), rest_(regex.source), ignore_case_(ignore_case), release_(release) {}

  RegexNode alternatives(std::size_t depth) {
    if (depth > limits::nesting) {
      throw RegexError("parentheses nest more than " + std::to_string(limits::nesting) + " deep");
    }
    RegexNode node{.kind = NodeKind::Alternatives};
    node.children.push_back(sequence(depth));
    while (consume(rest_, "|")) node.children.push_back(sequence(depth));
    return node.children.size() == 1 ? std::move(node.children.front()) : std::move(node);
  }

 private:
  RegexNode sequence(std::size_t depth) {
    RegexNode node;
    bool has_element = false;
    while (!rest_.empty() && rest_.front() != '|' && (depth == 0 || rest_.front() != ')')) {
      node.children.push_back(repeated(atom(depth)));
      has_element = has_element || node.children.back().kind != NodeKind::Repeat || node.children.back().max > 0;
    }
    if (!has_element) throw RegexError("empty (sub)expression");
    return node;
  }

  RegexNode atom(std::size_t depth) {
    if (at_quantifier()) throw RegexError(bad_operand);
    if (consume(rest_, "[[:<:]]")) return anchor(Anchor::WordStart);
    if (consume(rest_, "[[:>:]]")) return anchor(Anchor::WordEnd);
    const char c = take();
    regex_.ends_in_brace = c == '{' && rest_.empty();
    switch (c) {
      case '(': return group(depth);
      case ')': throw RegexError(bad_parentheses);
      case '^': return anchor(Anchor::LineStart);
      case '$': return anchor(Anchor::LineEnd);
      case '.': return any_of(ByteSet{}.set().reset('\n'));
      case '[': return any_of(parse_bracket(rest_, ignore_case_));
      case '\\': return escaped();
      default: return literal(c);
    }
  }

  RegexNode group(std::size_t depth) {
    if (rest_.empty()) throw RegexError(bad_parentheses);
    RegexNode node{.kind = NodeKind::Group, .group = ++regex_.groups};
    node.children.push_back(rest_.front() == ')' ? RegexNode{} : alternatives(depth + 1));
    if (!consume(rest_, ")")) throw RegexError(bad_parentheses);
    if (node.group < closed_.size()) closed_.set(node.group);
    return node;
  }

  RegexNode escaped() {
    if (rest_.empty()) throw RegexError("trailing backslash (\\)");
    const char c = take();
    if (c == 'g' && release_ != Release::Llvm22) return backreference(braced_number());
    return !is_digit(c) || c == '0' ? literal(c) : backreference(static_cast<std::size_t>(c - '0'));
  }

  /// The `{12}` of `\g{12}`.
  std::size_t braced_number() {
    if (!consume(rest_, "{")) throw RegexError(bad_operand);
    std::size_t number = 0;
    while (!rest_.empty() && is_digit(rest_.front()) && number < closed_.size())
      number = (10 * number) + static_cast<std::size_t>(take() - '0');
    if (!consume(rest_, "}") || number >= closed_.size()) throw RegexError(bad_operand);
    return number;
  }

  RegexNode backreference(std::size_t number) {
    if (!closed_[number]) throw RegexError("invalid backreference number");
    regex_.has_backreference = true;
    return {.kind = NodeKind::Backreference, .group = number};
  }

  RegexNode repeated(RegexNode operand) {
    if (!at_quantifier()) return operand;
    if (operand.kind == NodeKind::Anchor && operand.anchor == Anchor::LineStart) throw RegexError(bad_operand);
    const char c = take();
    RegexNode node{.kind = NodeKind::Repeat, .min = c == '+' ? 1U : 0U, .max = c == '?' ? 1 : RegexNode::unbounded};
    if (c == '{') read_bounds(node);
    if (at_quantifier()) throw RegexError(bad_operand);
    node.children.push_back(std::move(operand));
    return node;
  }

  void read_bounds(RegexNode& node) {
    node.min = node.max = count();
    if (consume(rest_, ",")) node.max = !rest_.empty() && is_digit(rest_.front()) ? count() : RegexNode::unbounded;
    if (node.min > node.max) throw RegexError(bad_count);
    if (consume(rest_, "}")) return;
    throw RegexError(rest_.find('}') == std::string_view::npos ? "braces not balanced" : bad_count);
  }

  std::size_t count() {
    std::size_t number = 0;
    while (!rest_.empty() && is_digit(rest_.front())) {
      number = (number * 10) + static_cast<std::size_t>(take() - '0');
      if (number > limits::repetition) throw RegexError(bad_count);
    }
    return number;
  }

  RegexNode anchor(Anchor which) {
    regex_.has_anchor = true;
    regex_.looks_behind = regex_.looks_behind || which != Anchor::LineEnd;
    return {.kind = NodeKind::Anchor, .anchor = which};
  }

  RegexNode literal(char c) {
    const ByteSet bytes = ByteSet{}.set(byte_of(c));
    return any_of(ignore_case_ ? with_both_cases(bytes) : bytes);
  }

  RegexNode any_of(const ByteSet& bytes) {
    regex_.alphabet |= bytes;
    return {.kind = NodeKind::Byte, .bytes = bytes};
  }

  [[nodiscard]] bool at_quantifier() const {
    if (rest_.empty()) return false;
    const char c = rest_.front();
    return c == '*' || c == '+' || c == '?' || (c == '{' && rest_.size() > 1 && is_digit(rest_[1]));
  }

  char take() {
    const char c = rest_.front();
    rest_.remove_prefix(1);
    return c;
  }

  Regex& regex_;
  std::string_view rest_;
  bool ignore_case_;
  Release release_;
  std::bitset<limits::backreferenced_groups_in_23 + 1> closed_;
};

struct Measure {
  std::size_t size = 1;  ///< Elements, with counted repetitions written out.
  std::size_t shortest = 0;
  bool varies = false;
};

Measure measure(const RegexNode& node) {
  Measure total{.shortest = node.kind == NodeKind::Byte ? 1U : 0U, .varies = node.kind == NodeKind::Backreference};
  for (const RegexNode& child : node.children) {
    const Measure part = measure(child);
    total.size += part.size;
    total.varies = total.varies || part.varies;
    if (node.kind == NodeKind::Alternatives && &child != node.children.data()) {
      total.varies = total.varies || part.shortest != total.shortest;
      total.shortest = std::min(total.shortest, part.shortest);
    } else {
      total.shortest += part.shortest;
    }
  }
  if (node.kind == NodeKind::Repeat) {
    total.size *= node.max == RegexNode::unbounded ? node.min + 1 : node.max;
    total.shortest *= node.min;
    total.varies = total.varies || node.min != node.max;
  }
  if (total.size > limits::regex_size) {
    throw RegexError("repetitions expand to more than " + std::to_string(limits::regex_size) + " elements");
  }
  return total;
}

bool counts_anchor(const RegexNode& node, bool is_counted) {
  if (node.kind == NodeKind::Anchor) return is_counted;
  return std::ranges::any_of(node.children,
                             [&](const RegexNode& child) { return counts_anchor(child, is_counted || node.min > 1); });
}

}  // namespace

Regex parse_regex(std::string_view source, bool ignore_case, Release release) {
  Regex regex{.source = std::string{source}};
  regex.tree = Parser{regex, ignore_case, release}.alternatives(0);
  const Measure measured = measure(regex.tree);
  regex.may_be_empty = measured.shortest == 0;
  regex.varies_in_length = measured.varies;
  regex.counts_anchor = regex.has_anchor && counts_anchor(regex.tree, false);
  // A `\1` may repeat a group in another piece of the pattern, so it can match any byte.
  if (regex.has_backreference) regex.alphabet.set();
  return regex;
}

std::string escape_regex(std::string_view text) {
  constexpr std::string_view special{"()^$|*+?.[]\\{}\0", 15};
  std::string escaped;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

const Regex& RegexPool::get(std::string_view source) {
  if (const auto known = by_source_.find(source); known != by_source_.end()) return *known->second;
  Regex& regex = regexes_.emplace_back(parse_regex(source, ignore_case_, release_));
  regex.id = regexes_.size() - 1;
  by_source_.emplace(regex.source, &regex);
  return regex;
}

}  // namespace semantics
