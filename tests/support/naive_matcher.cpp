#include "tests/support/naive_matcher.hpp"

#include <algorithm>

namespace tests {
namespace {

using namespace semantics;

struct Filled {
  Reading reading = Reading::Known;
  std::string text;
  const Regex* wildcard = nullptr;
};

Filled fill(const CheckFile& file, const Piece& use, const NaiveValues& values) {
  Filled filled;
  Bindings bindings{file.variables()};
  for (const VariableId variable : variables_read(use)) {
    const auto value = values.find(variable);
    if (value == values.end()) return {Reading::Undefined};
    if (value->second.relaxed != nullptr) {
      filled = {Reading::Wildcard, {}, use.regex != nullptr ? use.regex : value->second.relaxed->regex};
    }
    bindings.bind(variable, value->second.text);
  }
  if (filled.reading == Reading::Wildcard) return filled;
  if (use.expression == nullptr) return {.text = values.at(use.variable).text};
  std::vector<Fault> faults;
  const auto text = text_of(*use.expression, bindings, faults);
  return {text ? Reading::Known : Reading::Overflow, text.value_or("")};
}

/// An offset, and whether a word edge was just passed there.
using Point = std::pair<std::size_t, bool>;
using Points = std::set<Point>;

struct Walker {
  std::string_view input;
  Span range;
  bool heeds_anchors = true;

  [[nodiscard]] Points anchor(Anchor which, Point point) const {
    const char before = point.first == range.begin.value() ? '\n' : input[point.first - 1];
    const char after = point.first == range.end.value() ? '\n' : input[point.first];
    if (!heeds_anchors) return {point};
    if (point.second) return {};
    if (which == Anchor::LineStart) return before == '\n' ? Points{point} : Points{};
    if (which == Anchor::LineEnd) return after == '\n' ? Points{point} : Points{};
    const bool holds = is_word(before) != is_word(after) && is_word(after) == (which == Anchor::WordStart);
    return holds ? Points{{point.first, true}} : Points{};
  }

  [[nodiscard]] Points walk(const RegexNode& node, Points from) const {
    Points to;
    switch (node.kind) {
      case RegexNode::Kind::Byte:
        for (const auto& [at, after_word_edge] : from) {
          if (at < range.end.value() && node.bytes[byte_of(input[at])]) to.emplace(at + 1, false);
        }
        return to;
      case RegexNode::Kind::Anchor:
        for (const Point& point : from) to.merge(anchor(node.anchor, point));
        return to;
      case RegexNode::Kind::Alternatives:
        for (const RegexNode& child : node.children) to.merge(walk(child, from));
        return to;
      case RegexNode::Kind::Repeat:
        for (std::size_t copies = 0; copies <= std::min(node.max, node.min + input.size() + 1); ++copies) {
          if (copies >= node.min) to.insert(from.begin(), from.end());
          from = walk(node.children.front(), from);
        }
        return to;
      default:
        for (const RegexNode& child : node.children) from = walk(child, from);
        return from;
    }
  }

  [[nodiscard]] Points take(std::string_view text, Point point, bool ignore_case) const {
    const std::string_view there = input.substr(0, range.end.value()).substr(point.first, text.size());
    if (ignore_case ? lower_case(there) != lower_case(text) : there != text) return {};
    return {{point.first + text.size(), point.second && text.empty()}};
  }
};

struct Search {
  const CheckFile& file;
  const Pattern& pattern;
  const NaiveValues& values;
  Walker walker;
  std::vector<Span> pieces;
  std::set<std::vector<Span>> found;

  [[nodiscard]] Points ends_of(const Piece& piece, Point from) const {
    if (piece.kind == Piece::Kind::Literal) return walker.take(piece.text, from, pattern.ignore_case);
    if (piece.kind == Piece::Kind::Regex) return walker.walk(piece.regex->tree, {from});
    if (piece.kind == Piece::Kind::Backreference) {
      const Points same = walker.take(slice(walker.input, pieces[piece.definition]), from, false);
      const Regex* defined = pattern.pieces[piece.definition].regex;
      Points both = defined != nullptr ? walker.walk(defined->tree, {from}) : same;
      std::erase_if(both, [&](Point point) { return same.empty() || point.first != same.begin()->first; });
      return both;
    }
    const Filled filled = fill(file, piece, values);
    if (filled.wildcard != nullptr)
      return Walker{walker.input, walker.range, false}.walk(filled.wildcard->tree, {from});
    return filled.reading <= Reading::Wildcard ? walker.take(filled.text, from, pattern.ignore_case) : Points{};
  }

  void go(Offset start, Point from) {
    const Offset here{from.first};
    if (pieces.size() < pattern.pieces.size()) {
      for (const Point& end : ends_of(pattern.pieces[pieces.size()], from)) {
        pieces.push_back({here, Offset{end.first}});
        go(start, end);
        pieces.pop_back();
      }
    } else if (here != start || !pattern.is_only_uses()) {
      std::vector<Span> match{{pattern.empty_line ? here : start, here}};
      for (std::size_t at = 0; at < pieces.size(); ++at) {
        if (pattern.pieces[at].defines) match.push_back(pieces[at]);
      }
      found.insert(match);
    }
  }
};

}  // namespace

Reading reading_of(const CheckFile& file, const Pattern& pattern, const NaiveValues& values) {
  std::set<Reading> readings{Reading::Known};
  for (const Piece& piece : pattern.pieces) {
    if (piece.is_use()) readings.insert(fill(file, piece, values).reading);
  }
  for (const Reading worst : {Reading::Undefined, Reading::Wildcard, Reading::Overflow}) {
    if (readings.contains(worst)) return worst;
  }
  return Reading::Known;
}

std::set<std::vector<Span>> naive_matches(const CheckFile& file, const Pattern& pattern, const NaiveValues& values,
                                          std::string_view input, Span range, Offset start) {
  Search search{file, pattern, values, {input, range}, {}, {}};
  if (!pattern.unmatchable) search.go(start, {start.value(), false});
  return search.found;
}

}  // namespace tests
