#include "oracle/diff/word_contrast.hpp"

#include <algorithm>
#include <map>

namespace oracle {
namespace {

using semantics::Offset;
using semantics::Span;

Span without_blanks(std::string_view text, Span span) {
  while (span.size() > 1 && text[span.begin.value()] == ' ') ++span.begin;
  while (span.size() > 1 && text[span.end.value() - 1] == ' ') span.end = span.end - 1;
  return span;
}

/// How many words and brackets one text has and the other lacks, wherever they are.
int unlikeness(std::string_view one, std::string_view other) {
  std::map<std::string_view, int> counts;
  for (const auto& [text, sign] : {std::pair{one, 1}, {other, -1}}) {
    for (const Span token : tokens_of(text)) {
      if (outputs::has_word_byte(slice(text, token))) counts[slice(text, token)] += sign;
      counts["("] += sign * outputs::nesting_at(text, token.begin);
    }
  }
  int sum = 0;
  for (const auto& [word, count] : counts) sum += std::abs(count);
  return sum;
}

}  // namespace

Span with_moved_words(Span region, std::string_view corrected, std::string_view line) {
  const Offset first{line.size() - semantics::trim_left(line).size()};
  const Offset last{line.size()};
  const std::array regions{region, Span{region.begin, last}, Span{std::min(first, region.begin), region.end},
                           Span{std::min(first, region.begin), last}};
  return std::ranges::min(regions, {}, [&](Span each) { return unlikeness(corrected, slice(line, each)); });
}

std::string corrected_region(const WordPattern& pattern, const WordAlignment& alignment, std::string_view line) {
  std::string text;
  for (std::size_t index = 0; index < pattern.atoms.size(); ++index) {
    const Atom& atom = pattern.atoms[index];
    const std::optional<Span>& kept = alignment.kept[index];
    const bool has_text =
        kept && !kept->empty() && (!text.ends_with(' ') || atom.is_fixed() || slice(line, *kept) != " ");
    if (atom.kind == Atom::Kind::Gap && kept && kept->empty()) continue;
    text += has_text ? std::string{slice(line, *kept)} : sample_of(atom, text);
  }
  return text;
}

std::vector<Span> spans_of(std::span<const WordChange> changes, Span WordChange::* side) {
  std::vector<Span> spans;
  for (const WordChange& change : changes) {
    if (!(change.*side).empty()) spans.push_back(change.*side);
  }
  return spans;
}

Contrast contrast(const WordPattern& pattern, const WordAlignment& alignment, std::string_view line) {
  const std::vector<Atom>& atoms = pattern.atoms;
  Contrast result;
  if (atoms.empty()) return result;
  for (const Difference& each : alignment.differences) {
    const bool ends_part = each.first_atom == atoms.size() || atoms[each.first_atom].kind == Atom::Kind::Gap;
    const std::size_t part = atoms[each.first_atom - (ends_part && each.first_atom > 0 ? 1 : 0)].part;
    if (result.parts.empty() || result.parts.back() != part) result.parts.push_back(part);
  }
  std::vector<Offset> starts;
  for (std::size_t index = 0; index < atoms.size(); ++index) {
    const Atom& atom = atoms[index];
    starts.emplace_back(result.expected.size());
    if (!result.parts.empty() && !std::ranges::binary_search(result.parts, atom.part)) continue;
    if (atom.kind == Atom::Kind::Gap && result.expected.empty()) continue;
    const std::string_view value = slice(line, alignment.kept[index].value_or(Span{}));
    const bool shows_value =
        !atom.is_fixed() && atom.is_variable() && !value.empty() && !semantics::contains(value, " ");
    result.expected += shows_value ? value : shown_text(atom);
  }
  starts.emplace_back(result.expected.size());
  for (const Difference& each : alignment.differences) {
    result.changes.push_back({without_blanks(result.expected, {starts[each.first_atom], starts[each.end_atom]}),
                              without_blanks(line, each.actual)});
  }
  return result;
}

}  // namespace oracle
