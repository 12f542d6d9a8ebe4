#include "semantics/parse/scanner.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>

#include "semantics/find.hpp"
#include "semantics/parse/scope.hpp"

namespace semantics::parse {
namespace {

enum class Spelling : std::uint8_t { None, Directive, BadCount, BadNot };

std::string_view skip_spaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\n\v\f\r"), text.size()));
}

Spelling read_modifiers(std::string_view& rest, Directive& directive) {
  if (consume(rest, ":")) return Spelling::Directive;
  if (!consume(rest, "{")) return Spelling::None;
  while (!directive.literal || consume(rest, ",")) {
    rest = skip_spaces(rest);
    if (!consume(rest, "LITERAL")) return Spelling::None;
    rest = skip_spaces(rest);
    directive.literal = true;
  }
  return consume(rest, "}:") ? Spelling::Directive : Spelling::None;
}

Spelling read_count(std::string_view& rest, Directive& directive) {
  std::int64_t count = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), count);
  if (error != std::errc{}) return Spelling::BadCount;
  rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
  if (count <= 0 || count > std::numeric_limits<std::int32_t>::max()) return Spelling::BadCount;
  if (!rest.starts_with(':') && !rest.starts_with('{')) return Spelling::BadCount;
  directive.count = static_cast<std::uint32_t>(count);
  return read_modifiers(rest, directive);
}

/// Reads what follows a check prefix.
Spelling read_suffix(std::string_view& rest, Directive& directive) {
  if (!consume(rest, "-") && !consume(rest, "_")) return read_modifiers(rest, directive);
  if (consume(rest, "COUNT-")) return read_count(rest, directive);
  const std::string_view suffix = rest;
  for (const Kind kind : {Kind::Next, Kind::Same, Kind::Not, Kind::Dag, Kind::Label, Kind::Empty}) {
    if (!consume(rest, suffix_of(kind).substr(1))) continue;
    directive.kind = kind;
    if (!rest.starts_with('-')) return read_modifiers(rest, directive);
    break;
  }
  rest = suffix;
  constexpr std::array combinations{
      "DAG-NOT:", "NOT-DAG:", "NEXT-NOT:", "NOT-NEXT:", "SAME-NOT:", "NOT-SAME:", "EMPTY-NOT:", "NOT-EMPTY:"};
  return std::ranges::any_of(combinations, [&](const char* both) { return rest.starts_with(both); }) ? Spelling::BadNot
                                                                                                     : Spelling::None;
}

}  // namespace

std::vector<std::string_view> check_prefixes(const Options& options) {
  if (options.check_prefixes.empty()) return {"CHECK"};
  return {options.check_prefixes.begin(), options.check_prefixes.end()};
}

std::vector<std::string_view> comment_prefixes(const Options& options) {
  if (options.comment_prefixes.empty()) return {"COM", "RUN"};
  return {options.comment_prefixes.begin(), options.comment_prefixes.end()};
}

Scanner::Scanner(std::string_view text, const Options& options)
    : text_(text), keeps_blanks_(options.strict_whitespace && options.match_full_lines) {
  for (const auto prefix : check_prefixes(options)) prefixes_.push_back({prefix, false, find(text, prefix)});
  for (const auto prefix : comment_prefixes(options)) prefixes_.push_back({prefix, true, find(text, prefix)});
  std::ranges::stable_sort(prefixes_, std::greater{}, [](const Prefix& prefix) { return prefix.text.size(); });
}

/// Moves to the next occurrence of any prefix. Where several start, only the longest is tried.
const Scanner::Prefix* Scanner::find_prefix() {
  const Prefix* nearest = prefixes_.data();
  for (Prefix& prefix : prefixes_) {
    if (prefix.next < at_) prefix.next = find(text_, prefix.text, at_);
    if (prefix.next < nearest->next) nearest = &prefix;
  }
  if (nearest->next == std::string_view::npos) return nullptr;
  at_ = nearest->next;
  return nearest;
}

Line Scanner::line() {
  line_ = line_ + count_byte(text_.substr(counted_, at_ - counted_), '\n');
  counted_ = at_;
  return line_;
}

std::string_view Scanner::take_pattern() {
  const std::string_view rest = keeps_blanks_ ? text_.substr(at_) : trim_left(text_.substr(at_));
  const std::string_view pattern = rest.substr(0, find_either(rest, '\n', '\r'));
  at_ = text_.size() - rest.size() + pattern.size();
  return pattern;
}

void Scanner::skip_word() {
  while (at_ < text_.size() && is_prefix_byte(text_[at_])) ++at_;
}

std::optional<Directive> Scanner::next() {
  while (const Prefix* prefix = find_prefix()) {
    const std::size_t after = at_ + prefix->text.size();
    std::string_view rest = text_.substr(after);
    // Most hits that are no directive are longer prefixes for another RUN line, such as CHECK64. Reject them early.
    const bool stands_alone = (at_ == 0 || !is_prefix_byte(text_[at_ - 1])) && !rest.empty() &&
                              !is_letter(rest.front()) && !is_digit(rest.front());
    if (!stands_alone) {
      skip_word();
      continue;
    }
    Directive directive{.line = line(), .prefix = text_.substr(at_, prefix->text.size())};
    const bool underscored = rest.starts_with('_');
    Spelling spelling = Spelling::None;
    if (!prefix->is_comment) spelling = read_suffix(rest, directive);
    if (prefix->is_comment && consume(rest, ":")) spelling = Spelling::Directive;
    if (spelling == Spelling::None) {
      skip_word();
      continue;
    }

    if (underscored) {
      throw SyntaxError(directive.prefix,
                        "misspelled directive '" + std::string{directive.prefix.begin(), rest.begin()} + "'");
    }
    // If the suffix reaches the very end of the file, FileCheck resumes just after the prefix instead.
    at_ = rest.empty() ? after : text_.size() - rest.size();
    if (spelling != Spelling::Directive) {
      const std::string what =
          spelling == Spelling::BadNot ? "unsupported -NOT combo" : "invalid count in -COUNT specification";
      throw SyntaxError(position(), what + " on prefix '" + std::string{directive.prefix} + "'");
    }
    directive.text = take_pattern();
    if (!prefix->is_comment) return directive;
  }
  return std::nullopt;
}

}  // namespace semantics::parse
