#include "outputs/tokens.hpp"

#include <algorithm>
#include <array>

#include "semantics/written_parts.hpp"

namespace outputs {
namespace {

using semantics::npos;
using semantics::Offset;
using semantics::Span;

std::string_view first_word(std::string_view text) {
  return text.empty() ? text : slice(text, word_at(text, Offset{}));
}

/// Where the `=` after a line's results is, or 0 if it has none. In `key = value`, the key is no result, but
/// the register in `r2 = add` is.
std::size_t end_of_results(std::string_view line) {
  const std::size_t equals = line.find(" = ");
  const std::string_view head = semantics::trim_left(line.substr(0, equals));
  if (equals == npos || semantics::contains(head, "{")) return 0;
  const std::string_view first = first_word(head);
  const bool are_results = head.empty() || is_sigil(head.front()) || head.front() == hole ||
                           semantics::is_digit(head.front()) || is_flag(first) || semantics::is_digit(first.back());
  return are_results ? equals + 1 : 0;
}

/// Whether the line is a word and a colon, with at most a comment after that.
bool is_label_line(std::string_view line) {
  line = semantics::trim_left(line);
  semantics::consume(line, ".");
  const std::string_view name = first_word(line);
  line.remove_prefix(name.size());
  if (!has_word_byte(name) || !semantics::consume(line, ":")) return false;
  line = semantics::trim_left(line);
  return line.empty() || semantics::starts_with_any(line, {"; ", "# ", "// ", "@ "});
}

Role role_by_form(std::string_view word) {
  if (!has_word_byte(word) || word.front() == '\033') return Role::Text;
  switch (word.front()) {
    case '%': return Role::Value;
    case '@': return Role::Symbol;
    case '!': return is_numbered(word) ? Role::Metadata : Role::Text;
    case '#': return is_numbered(word) ? Role::Number : Role::Text;
    case '$': return is_numbered(word) ? Role::Number : Role::Register;
    default: break;
  }
  if (semantics::is_digit(word.front())) return Role::Number;
  return register_bank(word).empty() ? Role::Text : Role::Register;
}

}  // namespace

std::vector<Span> tokens_of(std::string_view line) {
  std::vector<Span> tokens;
  for (Offset at; at.value() < line.size(); at = tokens.back().end) {
    const std::string_view rest = line.substr(at.value());
    std::size_t size = word_at(rest, Offset{}).size();
    if (rest.starts_with("\033[")) size = std::min(rest.find_first_not_of("0123456789;", 2), rest.size() - 1) + 1;
    tokens.push_back({at, at + size});
  }
  return tokens;
}

std::vector<Token> read_line(std::string_view line) {
  const std::size_t results = end_of_results(line);
  bool wants_label = is_label_line(line);
  bool wants_opcode = !wants_label;
  std::vector<Token> tokens;
  for (const Span span : tokens_of(line)) {
    const std::string_view word = slice(line, span);
    Role& role = tokens.emplace_back(Token{span, role_by_form(word)}).role;
    if (!has_word_byte(word)) continue;
    if (std::exchange(wants_label, false) || (span.begin != Offset{} && line[span.begin.value() - 1] == '^')) {
      role = Role::Block;
      wants_opcode = wants_opcode && semantics::trim_left(line).front() != '^';
    } else if (span.end.value() <= results) {
      if (role == Role::Value) role = Role::Result;
      if (word.front() == '#' || word.front() == '!') role = Role::Metadata;
    } else if (wants_opcode && (semantics::is_letter(word.front()) || word.front() == '_') && !is_flag(word)) {
      role = Role::Opcode;
      wants_opcode = false;
    }
  }
  return tokens;
}

std::string_view opcode_of(std::string_view line) {
  const std::vector<Token> tokens = read_line(line);
  const auto opcode = std::ranges::find(tokens, Role::Opcode, &Token::role);
  return opcode != tokens.end() ? slice(line, opcode->span) : "";
}

std::string_view subject_of(std::string_view line) {
  line = semantics::trim_left(line);
  semantics::consume(line, "attributes ");
  const std::string_view word = first_word(line);
  return semantics::starts_with_any(line.substr(word.size()), {" = ", ":"}) ? word : "";
}

std::string_view register_bank(std::string_view word) {
  constexpr std::size_t longest_bank = 4;
  const std::string_view bank = word.substr(0, word.find_last_not_of("0123456789") + 1);
  const std::string_view letters = bank.substr(bank.starts_with('%') || bank.starts_with('$') ? 1 : 0);
  const bool is_type = bank == "i" || word == "f16" || word == "f32" || word == "f64" || word == "bf16";
  const bool is_bank = bank != word && !letters.empty() && letters.size() <= longest_bank && !is_type &&
                       std::ranges::all_of(letters, semantics::is_letter);
  return is_bank ? bank : "";
}

bool is_flag(std::string_view word) {
  constexpr std::array<std::string_view, 18> flags{
      "inbounds", "disjoint", "tail",       "musttail", "notail", "nsw",       "nuw",   "exact",   "frame",
      "setup",    "destroy",  "nofpexcept", "dead",     "undef",  "renamable", "early", "clobber", "attributes"};
  return std::ranges::count(flags, word) > 0;
}

bool is_numbered(std::string_view word) {
  return word.size() > 1 && std::ranges::all_of(word.substr(1), semantics::is_digit);
}

bool is_address(std::string_view word) {
  constexpr std::size_t size = 14;
  // A constant of that size is nearly always round, or a mask.
  return word.size() == size && word.starts_with("0x") && !semantics::contains(word, "0000") &&
         !semantics::contains(word, "fffff");
}

std::string with_holes(std::string_view pattern) {
  using Kind = semantics::Part::Kind;
  std::string line;
  while (!pattern.empty()) {
    const semantics::Part part = semantics::take_part(pattern);
    if (part.kind == Kind::Text) line += part.whole;
    if (part.kind == Kind::Text || part.regex == "^" || part.regex == "$") continue;
    if (!part.regex.empty() && is_sigil(part.regex.front())) line += part.regex.front();
    // `define{{.*}}void` has two words, but `%{{.*}}` and `{{.*}}.s` have one.
    const bool may_be_words = part.kind == Kind::Regex && semantics::starts_with_any(part.regex, {".*", ".+", "[^"});
    if (may_be_words && !line.empty() && is_word_byte(line.back())) line += ' ';
    line += hole;
    if (may_be_words && !pattern.empty() && is_word_byte(pattern.front())) line += ' ';
  }
  return line;
}

}  // namespace outputs
