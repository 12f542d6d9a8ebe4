#include "semantics/parse/pattern_parser.hpp"

#include <algorithm>
#include <memory>

#include "semantics/limits.hpp"

namespace semantics::parse {
namespace {

/// The first `{{` or `[[` at or after `from`, or the size of the text.
std::size_t next_opener(std::string_view text, std::size_t from) {
  for (; from + 1 < text.size(); ++from) {
    // `[` and `{` differ only in bit 0x20, so one comparison finds both.
    if ((text[from] | 0x20) == '{' && text[from + 1] == text[from]) return from;
  }
  return text.size();
}

/// The offset of the `]]` that closes a substitution, or npos. As in FileCheck, brackets are counted without regard to
/// regex syntax, and a backslash escapes the next byte.
std::size_t substitution_end(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '[') {
      ++depth;
    } else if (text[at] == ']') {
      if (depth == 0 && text.substr(at).starts_with("]]")) return at;
      if (depth == 0) throw SyntaxError(text.substr(at), "missing closing \"]\" for regex variable", 1);
      --depth;
    }
  }
  return npos;
}

bool is_bare_text(const Piece& piece) {
  return !piece.wrapped && (piece.kind == Piece::Kind::Literal || piece.kind == Piece::Kind::Regex);
}

}  // namespace

Pattern PatternParser::parse(Directive& directive) {
  pieces_.clear();
  defined_.clear();
  pattern_ = {.ignore_case = options_.ignore_case};
  line_ = directive.implicit ? std::nullopt : std::optional{directive.line};
  if (!options_.strict_whitespace || !options_.match_full_lines) directive.text = trim_right(directive.text);

  const std::string_view text = directive.text;
  if (text.empty() != (directive.kind == Kind::Empty)) {
    const std::string what = text.empty() ? "empty check string" : "non-empty check string for empty check";
    throw SyntaxError(text, "found " + what + " with prefix '" + std::string{directive.prefix} + ":'");
  }

  const bool full_line = options_.match_full_lines && directive.kind != Kind::Not;
  if (directive.kind == Kind::Empty) {
    pattern_.empty_line = true;
    add_regex("\n$", {.wrapped = true});
  } else if (directive.literal || (!full_line && next_opener(text, 0) == text.size())) {
    pattern_.fixed = true;
    pieces_.push_back({.text = text});
  } else {
    if (full_line) add_regex(options_.strict_whitespace ? "^" : "^ *");
    parse_pieces(text);
    if (full_line) add_regex(options_.strict_whitespace ? "$" : " *$");
  }
  return finish();
}

void PatternParser::parse_pieces(std::string_view rest) {
  while (!rest.empty()) {
    if (rest.starts_with("{{")) {
      parse_regex_block(rest);
    } else if (rest.starts_with("[[") && !rest.starts_with("[[[")) {
      parse_substitution(rest);
    } else {
      pieces_.push_back({.text = rest.substr(0, next_opener(rest, 1))});
      rest.remove_prefix(pieces_.back().text.size());
    }
  }
}

void PatternParser::parse_regex_block(std::string_view& rest) {
  const std::size_t end = rest.find("}}");
  if (end == npos) throw SyntaxError(rest, "found start of regex string with no end '}}'");
  // FileCheck parenthesises the regex if there is a `|` anywhere in the rest of the pattern, even outside this block.
  add_regex(rest.substr(2, end - 2), {.wrapped = rest.find('|') != npos});
  rest.remove_prefix(end + 2);
}

void PatternParser::parse_substitution(std::string_view& rest) {
  const std::size_t length = substitution_end(rest.substr(2));
  if (length == npos) throw SyntaxError(rest, "Invalid substitution block, no ]] found");
  const std::string_view block = rest.substr(2, length);
  rest.remove_prefix(length + 4);
  if (block.starts_with('#')) {
    add_number(block.substr(1), NumericSyntax::Full);
    return;
  }

  const std::string_view head = block.substr(0, block.find(':'));
  if (const auto blank = std::ranges::find_if(head, is_blank); blank != head.end()) {
    throw SyntaxError({blank, blank + 1}, "unexpected whitespace");
  }
  std::string_view tail = block;
  const Name name = with_blank_line_after_faults([&] { return parse_name(tail); });
  if (head.size() < block.size()) {
    if (name.is_pseudo() || !consume(tail, ":")) {
      throw SyntaxError(name.text, "invalid name in string variable definition");
    }
    add_string_definition(name, tail);
  } else if (name.is_pseudo()) {
    add_number(block, NumericSyntax::LegacyLine);
  } else if (tail.empty()) {
    add_string_use(name);
  } else {
    throw SyntaxError(name.text, "invalid name in string variable use");
  }
}

void PatternParser::add_string_definition(Name name, std::string_view regex) {
  scope_.refuse_if_number(name);
  const Piece piece{.defines = true, .wrapped = true, .variable = scope_.define_string(name), .text = regex};
  defined_.push_back(piece.variable);
  if (regex.empty()) {
    pieces_.push_back(piece);
  } else {
    add_regex(regex, piece);
  }
}

void PatternParser::add_string_use(Name name) {
  Piece use{.kind = Piece::Kind::StringUse, .variable = scope_.use_string(name), .text = name.text};
  std::size_t groups = 0;
  std::size_t repeated_group = 0;
  const bool repeats = std::ranges::find(defined_, use.variable) != defined_.end();
  for (std::uint32_t index = 0; repeats && index < pieces_.size(); ++index) {
    const Piece& earlier = pieces_[index];
    if (earlier.wrapped) ++groups;
    if (earlier.defines && earlier.variable == use.variable) {
      use.kind = Piece::Kind::Backreference;
      use.definition = index;
      repeated_group = groups;
    }
    if (earlier.kind == Piece::Kind::Regex) groups += earlier.regex->groups;
  }
  const std::size_t most =
      options_.release == Release::Llvm22 ? limits::backreferenced_groups : limits::backreferenced_groups_in_23;
  if (repeated_group > most)
    throw SyntaxError(name.text, "Can't back-reference more than " + std::to_string(most) + " variables");
  pieces_.push_back(use);
}

void PatternParser::add_number(std::string_view text, NumericSyntax syntax) {
  NumericBlock block = with_blank_line_after_faults([&] { return parse_numeric_block(text, syntax, line_, scope_); });
  const Expression& expression = scope_.storage().expressions.emplace_back(std::move(block.expression));
  const bool is_use = !expression.postfix.empty();
  Format any_number = expression.format;
  if (any_number.precision > limits::repetition) {
    if (!is_use) throw SyntaxError(text, "a captured number can have a precision of at most 255");
    any_number.precision = 0;
  }
  pieces_.push_back({.kind = is_use ? Piece::Kind::NumericUse : Piece::Kind::Regex,
                     .defines = block.defines.has_value(),
                     .wrapped = block.defines.has_value(),
                     .variable = block.defines.value_or(VariableId{}),
                     .text = text,
                     .regex = &scope_.storage().regexes.get(any_number.wildcard()),
                     .expression = &expression});
}

void PatternParser::add_regex(std::string_view source, Piece piece) {
  try {
    piece.kind = Piece::Kind::Regex;
    piece.text = source;
    piece.regex = &scope_.storage().regexes.get(source);
    pieces_.push_back(piece);
  } catch (const RegexError& error) {
    // FileCheck has by now added this piece's `(` to its regex. An implicit NOT is still used after the error, and with
    // the unclosed `(` it never matches.
    pattern_.unmatchable = piece.wrapped;
    throw SyntaxError(source, std::string{"invalid regex: "} + error.what());
  }
}

/// FileCheck concatenates a pattern's pieces into one regex. So if a regex ends in an opening brace and the next piece
/// starts with a digit, the two begin a repetition count. This parses such neighbours again as one regex. If the next
/// piece is a use, it is only marked, since its value is not yet known.
void PatternParser::join_braces() {
  for (std::size_t at = 0; at + 1 < pieces_.size(); ++at) {
    const Piece& piece = pieces_[at];
    if (piece.kind != Piece::Kind::Regex || piece.wrapped || !piece.regex->ends_in_brace) continue;
    Piece& next = pieces_[at + 1];
    next.after_brace = next.is_use() && !next.wrapped;
    if (!is_bare_text(next) || next.expression != nullptr || !is_digit(next.text.front())) continue;

    const auto here = pieces_.begin() + static_cast<std::ptrdiff_t>(at);
    const auto first = std::find_if_not(std::make_reverse_iterator(here), pieces_.rend(), is_bare_text).base();
    const auto last = std::find_if_not(here, pieces_.end(), is_bare_text);
    try {
      const Regex& joined = scope_.storage().regexes.get(Pattern{.pieces = {first, last}}.source());
      // The merged pieces stay as empty literals, because back-references refer to pieces by index.
      std::fill(first, last, Piece{});
      *(last - 1) = {.kind = Piece::Kind::Regex, .text = joined.source, .regex = &joined};
    } catch (const RegexError&) {
      pattern_.unmatchable = true;
    }
  }
}

Pattern PatternParser::finish() {
  join_braces();
  Piece* stored = std::pmr::polymorphic_allocator<Piece>{&scope_.storage().pieces}.allocate(pieces_.size());
  std::ranges::uninitialized_copy(pieces_, std::span{stored, pieces_.size()});
  pattern_.pieces = {stored, pieces_.size()};
  if (pieces_.empty()) pattern_.unmatchable = true;
  if (pattern_.has_written_backreference()) {
    try {
      // In the joined regex, `\1` counts the groups of the whole pattern. It may then name a group that is still open,
      // which is invalid.
      static_cast<void>(parse_regex(pattern_.source(), false, options_.release));
    } catch (const RegexError&) {
      pattern_.unmatchable = true;
    }
  }
  return pattern_;
}

}  // namespace semantics::parse
