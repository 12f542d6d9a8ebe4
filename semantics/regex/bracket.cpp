#include "semantics/regex/bracket.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "semantics/text.hpp"

namespace semantics {
namespace {

using namespace std::string_view_literals;

constexpr const char* unbalanced = "brackets ([ ]) not balanced";
constexpr const char* bad_class = "invalid character class";
constexpr const char* bad_element = "invalid collating element";
constexpr const char* bad_range = "invalid character range";

/// Each character class, as the first and last byte of each of its ranges. NUL is in no class.
constexpr std::array<std::pair<std::string_view, std::string_view>, 12> classes{{
    {"alnum", "09AZaz"},
    {"alpha", "AZaz"},
    {"blank", "\t\t  "},
    {"cntrl", "\x01\x1f\x7f\x7f"},
    {"digit", "09"},
    {"graph", "!~"},
    {"lower", "az"},
    {"print", " ~"},
    {"punct", "!/:@[`{~"},
    {"space", "\t\r  "},
    {"upper", "AZ"},
    {"xdigit", "09AFaf"},
}};

/// POSIX's names for bytes, as in `[[.comma.]]`. The words of `names` name consecutive bytes from `first` on, and a `/`
/// separates synonyms.
struct NameRun {
  char first;
  std::string_view names;
};
constexpr std::array<NameRun, 3> name_runs{{
    {'\0',
     "NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline VT/vertical-tab FF/form-feed "
     "CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4/FS IS3/GS IS2/RS IS1/US space "
     "exclamation-mark quotation-mark number-sign dollar-sign percent-sign ampersand apostrophe left-parenthesis "
     "right-parenthesis asterisk plus-sign comma hyphen/hyphen-minus period/full-stop slash/solidus zero one two "
     "three four five six seven eight nine colon semicolon less-than-sign equals-sign greater-than-sign "
     "question-mark commercial-at"},
    {'[',
     "left-square-bracket backslash/reverse-solidus right-square-bracket circumflex/circumflex-accent "
     "underscore/low-line grave-accent"},
    {'{', "left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde DEL"},
}};

std::optional<char> byte_named(std::string_view name) {
  for (auto [byte, names] : name_runs) {
    while (!names.empty()) {
      const std::size_t length = std::min(names.find_first_of(" /"), names.size());
      if (names.substr(0, length) == name) return byte;
      names.remove_prefix(length);
      if (consume(names, " ")) ++byte;
      consume(names, "/");
    }
  }
  return std::nullopt;
}

/// Bytes compare as signed, as they do in FileCheck on x86-64.
void add_range(ByteSet& bytes, char first, char last) {
  const auto rank = [](char c) { return byte_of(c) ^ 0x80U; };
  if (rank(first) > rank(last)) throw RegexError(bad_range);
  for (unsigned at = rank(first); at <= rank(last); ++at) bytes.set(at ^ 0x80U);
}

/// Consumes the name in `[.x.]` or `[=x=]` and the `closer` after it, and returns the byte that it names.
char read_named_byte(std::string_view& rest, std::string_view closer) {
  const std::size_t length = rest.find(closer);
  if (length == std::string_view::npos) throw RegexError(unbalanced);
  const std::string_view name = rest.substr(0, length);
  rest.remove_prefix(length + closer.size());
  if (const auto byte = byte_named(name)) return *byte;
  if (name.size() != 1) throw RegexError(bad_element);
  return name.front();
}

char read_byte(std::string_view& rest) {
  if (rest.empty()) throw RegexError(unbalanced);
  if (consume(rest, "[.")) return read_named_byte(rest, ".]");
  const char byte = rest.front();
  rest.remove_prefix(1);
  return byte;
}

void read_class(std::string_view& rest, ByteSet& bytes) {
  if (rest.empty()) throw RegexError(unbalanced);
  const std::string_view name{rest.begin(), std::ranges::find_if_not(rest, is_letter)};
  const auto found = std::ranges::find(classes, name, &std::pair<std::string_view, std::string_view>::first);
  if (found == classes.end()) throw RegexError(bad_class);
  for (std::size_t at = 0; at < found->second.size(); at += 2) {
    add_range(bytes, found->second[at], found->second[at + 1]);
  }
  rest.remove_prefix(name.size());
  if (rest.empty()) throw RegexError(unbalanced);
  if (!consume(rest, ":]")) throw RegexError(bad_class);
}

void read_term(std::string_view& rest, ByteSet& bytes) {
  if (rest.starts_with('-')) throw RegexError(bad_range);
  if (consume(rest, "[:")) {
    read_class(rest, bytes);
  } else if (consume(rest, "[=")) {
    if (rest.starts_with('-') || rest.starts_with(']')) throw RegexError(bad_element);
    bytes.set(byte_of(read_named_byte(rest, "=]")));
  } else {
    const char first = read_byte(rest);
    const bool is_range = rest.size() > 1 && rest[1] != ']' && consume(rest, "-");
    add_range(bytes, first, is_range ? read_byte(rest) : first);
  }
}

}  // namespace

ByteSet with_both_cases(ByteSet bytes) {
  for (char upper = 'A'; upper <= 'Z'; ++upper) {
    const bool either = bytes[byte_of(upper)] || bytes[byte_of(to_lower(upper))];
    bytes.set(byte_of(upper), either).set(byte_of(to_lower(upper)), either);
  }
  return bytes;
}

ByteSet parse_bracket(std::string_view& rest, bool ignore_case) {
  ByteSet bytes;
  const bool negated = consume(rest, "^");
  if (consume(rest, "]")) {
    bytes.set(']');
  } else if (consume(rest, "-")) {
    bytes.set('-');
  }
  while (!rest.empty() && !rest.starts_with(']') && !rest.starts_with("-]"sv)) read_term(rest, bytes);
  if (consume(rest, "-")) bytes.set('-');
  if (!consume(rest, "]")) throw RegexError(unbalanced);
  if (ignore_case) bytes = with_both_cases(bytes);
  if (negated) bytes.flip().reset('\n');
  return bytes;
}

}  // namespace semantics
