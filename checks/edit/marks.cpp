#include "checks/edit/marks.hpp"

#include <algorithm>

#include "semantics/find.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks {
namespace {

using semantics::Kind;
using semantics::parse::is_prefix_byte;

using semantics::npos;

constexpr bool is_comment_mark(char c) {
  return c == '/' || c == ';' || c == '#' || c == '*' || c == '!' || c == '@' || c == '%' || c == '<' || c == '-';
}

bool is_among(std::string_view word, const Names& names) { return std::ranges::find(names, word) != names.end(); }

void split_suffix(Mark& mark) {
  mark.prefix = mark.word;
  const std::size_t dash = mark.word.rfind('-');
  if (dash == npos || dash == 0) return;
  const std::string_view head = mark.word.substr(0, dash);
  const std::string_view tail = mark.word.substr(dash);
  if (head.ends_with("-COUNT") && tail.size() > 1 && std::ranges::all_of(tail.substr(1), semantics::is_digit))
    mark.prefix = head.substr(0, head.rfind('-'));
  for (const Kind kind : {Kind::Next, Kind::Label, Kind::Same, Kind::Dag, Kind::Not, Kind::Empty}) {
    if (tail != suffix_of(kind)) continue;
    mark.kind = kind;
    mark.prefix = head;
    return;
  }
}

/// `before` is the text ahead of a word on its line. If the word is the first of a comment or of the line, returns the
/// comment marker, such as `;` or `//`, which may be empty. Otherwise returns nothing.
std::optional<std::string_view> lead_of(std::string_view before) {
  semantics::consume(before, semantics::byte_order_mark);
  before = semantics::trim_right(before);
  std::size_t begin = before.size();
  while (begin > 0 && is_comment_mark(before[begin - 1])) --begin;
  const std::string_view lead = before.substr(begin);
  if (semantics::trim_left(before.substr(0, begin)).empty()) return lead;
  if (std::ranges::count(before, '"') % 2 == 1) return std::nullopt;  // It is inside a string.
  return lead == "//" || lead == ";" || lead == "#" ? std::optional{lead} : std::nullopt;
}

class LineScanner {
 public:
  LineScanner(const Names& check_prefixes, const Names& comment_prefixes)
      : checks_(check_prefixes), comments_(comment_prefixes) {}

  void scan(semantics::Line number, std::string_view line) {
    std::optional<Mark> stray;
    for (std::size_t colon = line.find(':'); colon != npos; colon = line.find(':', colon + 1)) {
      constexpr std::string_view modifier = "{LITERAL}";
      Mark mark{
          .line = number, .is_literal = line.substr(0, colon).ends_with(modifier), .rest = line.substr(colon + 1)};
      const std::size_t end = colon - (mark.is_literal ? modifier.size() : 0);
      std::size_t begin = end;
      while (begin > 0 && is_prefix_byte(line[begin - 1])) --begin;
      if (begin == end) continue;
      mark.prefix = mark.word = line.substr(begin, end - begin);
      if (!is_among(mark.word, checks_)) split_suffix(mark);
      const std::optional<std::string_view> lead = lead_of(line.substr(0, begin));
      mark.lead = lead.value_or("?");
      if (is_among(mark.prefix, checks_)) return marks.live.push_back(mark);
      if (is_among(mark.word, comments_)) return marks.comments.push_back(mark);
      if (lead && !stray) stray = mark;
    }
    if (stray) {
      marks.strays.push_back(*stray);
    } else {
      scan_without_colon(number, line);
    }
  }

  Marks marks;

 private:
  void scan_without_colon(semantics::Line number, std::string_view line) {
    std::size_t begin = 0;
    while (begin < line.size() &&
           (!is_prefix_byte(line[begin]) || line.substr(begin, 2) == "--" || line.substr(begin, 2) == "- "))
      ++begin;
    const auto starts_there = [&](std::string_view prefix) { return line.substr(begin).starts_with(prefix); };
    if (std::ranges::none_of(checks_, starts_there)) begin = line.find("CHECK");
    if (begin == npos || (begin > 0 && is_prefix_byte(line[begin - 1]))) return;
    std::size_t end = begin;
    while (end < line.size() && is_prefix_byte(line[end])) ++end;
    const std::optional<std::string_view> lead = lead_of(line.substr(0, begin));
    if (!lead) return;
    Mark mark{.line = number, .lead = *lead, .word = line.substr(begin, end - begin), .rest = line.substr(end)};
    mark.prefix = mark.word;
    if (!is_among(mark.word, checks_)) split_suffix(mark);
    marks.colonless.push_back(mark);
  }

  const Names& checks_;
  const Names& comments_;
};

}  // namespace

// Most of lint's time goes here. Flattened, the comparisons with short literals need no call.
[[gnu::flatten]] Marks scan(std::string_view text, const Names& check_prefixes, const Names& comment_prefixes) {
  LineScanner scanner{check_prefixes, comment_prefixes};
  for (semantics::Line number{1}; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (!line.empty()) scanner.scan(number, line);
  }
  return std::move(scanner.marks);
}

std::vector<semantics::Span> conflicts_in(std::string_view text) {
  constexpr std::string_view opener = "<<<<<<< ";
  std::vector<semantics::Span> conflicts;
  for (std::size_t at = semantics::find(text, opener); at != npos; at = semantics::find(text, opener, at + 1)) {
    if (at > 0 && text[at - 1] != '\n') continue;
    const std::size_t close = semantics::find(text, "\n>>>>>>> ", at);
    if (close == npos) break;
    conflicts.push_back({semantics::Offset{at}, semantics::Offset{close + 1}});
    at = close;
  }
  return conflicts;
}

}  // namespace checks
