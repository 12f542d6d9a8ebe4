#include "checks/edit/comments.hpp"

#include <algorithm>
#include <charconv>

#include "semantics/printable.hpp"
#include "semantics/text.hpp"

namespace checks {

bool is_harmless(std::string_view text) {
  const auto is_keyword_end = [](char left, char right) {
    return semantics::is_upper(left) && (right == ':' || right == '.');
  };
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  return semantics::printable(text) == text && std::ranges::adjacent_find(text, is_keyword_end) == text.end() &&
         !text.ends_with('\\') && !has("*/") && !has("-->") && !has("\"\"\"") && !has("expected-");
}

bool counts_lines(std::string_view text) {
  for (std::size_t at = text.find('@'); at != std::string_view::npos; at = text.find('@', at + 1)) {
    const std::string_view rest = text.substr(at + 1);
    if (rest.starts_with("LINE") ||
        (rest.size() > 1 && (rest[0] == '+' || rest[0] == '-') && semantics::is_digit(rest[1])))
      return true;
  }
  return false;
}

std::vector<std::pair<semantics::Line, semantics::Line>> line_references(const semantics::Source& test) {
  std::vector<std::pair<semantics::Line, semantics::Line>> references;
  const std::string_view text = test.text();
  for (std::size_t at = text.find('@'); at != std::string_view::npos; at = text.find('@', at + 1)) {
    std::string_view rest = text.substr(at + 1);
    if (semantics::consume(rest, "LINE")) rest = semantics::trim_left(rest);
    const bool is_upward = semantics::consume(rest, "-");
    if (!is_upward && !semantics::consume(rest, "+")) continue;
    rest = semantics::trim_left(rest);
    std::size_t distance = 0;
    std::from_chars(rest.data(), rest.data() + rest.size(), distance);
    const semantics::Line line = test.line_of(semantics::Offset{at});
    references.emplace_back(line, is_upward ? line - std::min(distance, line.value()) : line + distance);
  }
  return references;
}

bool may_add_comment(std::string_view above, std::string_view old_lead, std::string_view lead) {
  if (above.ends_with("\\\n") || above.ends_with("\\\r\n")) return false;
  for (const std::string_view opener : {"/*", "(*", "<!--", "{-", "#|", "#=", "[["}) {
    if (old_lead.find(opener) != std::string_view::npos) return false;
  }
  const bool follows_code = std::ranges::any_of(old_lead, semantics::is_word);
  const std::string_view marker = semantics::trim_left(lead);
  return marker.find_first_not_of(follows_code ? "/;#!%@- \t" : "/;#!%@-* \t") == std::string_view::npos;
}

std::string comment_lead(std::string_view lead) {
  const std::string_view marked = semantics::trim_right(lead);
  const std::size_t marker = marked.find_last_of(" \t") + 1;
  const std::size_t indentation = lead.size() - semantics::trim_left(lead).size();
  if (marker <= indentation && std::ranges::none_of(marked, semantics::is_word)) return std::string{lead};
  const std::size_t punctuation = marked.find_last_not_of(marked.back()) + 1;
  return std::string{lead.substr(0, indentation)}.append(lead.substr(std::max(marker, punctuation)));
}

}  // namespace checks
