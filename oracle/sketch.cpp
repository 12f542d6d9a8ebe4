#include "oracle/sketch.hpp"

#include <algorithm>
#include <ranges>

#include "semantics/edit_distance.hpp"
#include "semantics/regex/bracket.hpp"

namespace oracle {
namespace {

using semantics::ByteSet;
using semantics::Offset;
using semantics::Piece;
using semantics::RegexNode;
using semantics::Span;

/// Cells of one comparison. A longer line is compared in part.
constexpr std::size_t most_cells = 4'000'000;
/// The search for a near line reads this much, and looks closely at the best few lines.
constexpr std::size_t most_bytes_read = 1U << 16U;
constexpr std::size_t lines_compared = 8;

/// Whether `at` lies inside a word. A value's sigil, and any byte of another script, count as part of one.
bool is_in_word(std::string_view text, Offset at) {
  const auto is_part = [](char c) {
    return semantics::is_word(c) || c == '%' || c == '@' || semantics::byte_of(c) >= 0x80;
  };
  return at != Offset{} && at.value() < text.size() && is_part(text[at.value() - 1]) && is_part(text[at.value()]);
}

/// Where one side gains part of a word, the word that it is part of has changed on the other side too.
Span counterpart(Span empty, std::string_view text, Span gained, std::string_view gained_text) {
  if (is_in_word(gained_text, gained.begin) && empty.begin != Offset{}) return {empty.begin - 1, empty.end};
  if (is_in_word(gained_text, gained.end) && empty.end.value() < text.size()) return {empty.begin, empty.end + 1};
  return empty;
}

void widen_one_sided(Difference& difference, std::string_view line, std::string_view pattern) {
  for (std::size_t edit = 0; edit < difference.in_line.size(); ++edit) {
    Span& taken = difference.in_line[edit];
    Span& meant = difference.in_pattern[edit];
    if (taken.empty()) {
      taken = counterpart(taken, line, meant, pattern);
    } else if (meant.empty()) {
      meant = counterpart(meant, pattern, taken, line);
    }
  }
}

/// Joins neighbouring edits. `line` and `pattern` are in falling order, and their entries come in pairs.
void join_edits(std::vector<Span>& line, std::vector<Span>& pattern, Span taken, Span meant) {
  if (!line.empty() && taken.end == line.back().begin && meant.end >= pattern.back().begin) {
    line.back() = line.back().hull(taken);
    pattern.back() = pattern.back().hull(meant);
  } else {
    line.push_back(taken);
    pattern.push_back(meant);
  }
}

/// Grows each span to whole words, and joins those that then touch. `spans` is in falling order.
std::vector<Span> as_words(const std::vector<Span>& spans, std::string_view text) {
  const auto splits = [&](Offset at) { return is_in_word(text, at); };
  std::vector<Span> words;
  for (Span span : spans | std::views::reverse) {
    while (splits(span.begin)) span.begin = span.begin - 1;
    while (splits(span.end)) ++span.end;
    if (!words.empty() && span.begin <= words.back().end) {
      words.back() = words.back().hull(span);
    } else {
      words.push_back(span);
    }
  }
  for (Span& word : words) {
    while (word.size() > 1 && text[word.begin.value()] == ' ') ++word.begin;
    while (word.size() > 1 && text[word.end.value() - 1] == ' ') word.end = word.end - 1;
  }
  std::erase_if(words, [](Span word) { return word.empty(); });
  return words;
}

}  // namespace

Sketch::Sketch(const semantics::Pattern& pattern, std::span<const std::optional<std::string>> texts) {
  if (pattern.empty_line) {
    from_line_start_ = to_line_end_ = true;
    return;
  }
  auto text = texts.begin();
  for (const Piece& piece : pattern.pieces) {
    const std::optional<std::string>* value = piece.is_use() ? &*text++ : nullptr;
    if (piece.kind == Piece::Kind::Literal || (value != nullptr && *value)) {
      add_text(value != nullptr ? value->value_or("") : piece.text, pattern.ignore_case);
      continue;
    }
    const Offset begin{text_.size()};
    if (piece.kind == Piece::Kind::Regex && piece.expression == nullptr) {
      text_ += "{{" + piece.regex->source + "}}";
    } else {
      text_.append(piece.expression != nullptr ? "[[#" : "[[").append(piece.text).append("]]");
    }
    const Span shown{begin, Offset{text_.size()}};
    if (piece.regex != nullptr) {
      add_node(piece.regex->tree, *piece.regex, shown);
    } else {
      elements_.push_back({ByteSet{}.set().reset(' '), true, shown});
    }
  }
}

void Sketch::add_text(std::string_view text, bool ignore_case) {
  for (const char c : text) {
    const ByteSet bytes = ByteSet{}.set(semantics::byte_of(c));
    const Offset at{text_.size()};
    elements_.push_back({ignore_case ? semantics::with_both_cases(bytes) : bytes, false, {at, at + 1}});
    text_ += c;
  }
  skeleton_ += text;
}

void Sketch::add_node(const RegexNode& node, const semantics::Regex& regex, Span shown) {
  using Kind = RegexNode::Kind;
  if (node.kind == Kind::Sequence || node.kind == Kind::Group) {
    for (const RegexNode& child : node.children) add_node(child, regex, shown);
  } else if (node.kind == Kind::Byte) {
    elements_.push_back({node.bytes, false, shown});
    for (std::size_t byte = 0; byte < node.bytes.size() && node.bytes.count() == 1; ++byte) {
      if (node.bytes[byte]) skeleton_ += static_cast<char>(byte);
    }
  } else if (node.kind == Kind::Anchor) {
    from_line_start_ = from_line_start_ || (node.anchor == semantics::Anchor::LineStart && elements_.empty());
    to_line_end_ = to_line_end_ || node.anchor == semantics::Anchor::LineEnd;
  } else if (node.kind == Kind::Repeat && node.children.front().kind == Kind::Byte) {
    elements_.insert(elements_.end(), node.min, {node.children.front().bytes, false, shown});
    if (node.max > node.min) elements_.push_back({node.children.front().bytes, true, shown});
  } else {
    elements_.push_back({regex.alphabet, true, shown});
  }
}

/// Row i, column j: the least cost of matching the first i elements so that they end at byte j.
std::vector<std::uint32_t> Sketch::cost_table(std::string_view line) const {
  const std::size_t width = line.size() + 1;
  std::vector<std::uint32_t> table((elements_.size() + 1) * width);
  for (std::uint32_t at = 0; at < width && from_line_start_; ++at) table[at] = at;
  std::uint32_t* row = table.data();
  for (const Element& element : elements_) {
    const std::uint32_t* above = std::exchange(row, row + width);
    row[0] = above[0] + (element.repeats ? 0 : 1);
    for (std::size_t at = 1; at < width; ++at) {
      const std::uint32_t miss = element.bytes[semantics::byte_of(line[at - 1])] ? 0 : 1;
      row[at] = element.repeats ? std::min(above[at], row[at - 1] + miss)
                                : std::min({above[at - 1] + miss, above[at] + 1, row[at - 1] + 1});
    }
  }
  return table;
}

Difference Sketch::compare(std::string_view whole_line) const {
  const std::string_view line = whole_line.substr(0, most_cells / (elements_.size() + 1));
  const std::vector<std::uint32_t> table = cost_table(line);
  const auto cost = [&](std::size_t row, std::size_t at) { return table[(row * (line.size() + 1)) + at]; };
  const auto total = [&](std::size_t at) { return cost(elements_.size(), at) + (to_line_end_ ? line.size() - at : 0); };
  // Of equal ends the last is taken, so that a changed final word is shown as changed and not as missing.
  std::size_t at = std::ranges::min(std::views::iota(std::size_t{0}, line.size() + 1) | std::views::reverse, {}, total);

  Difference difference{.cost = total(at)};
  const Offset text_end{text_.size()};
  if (to_line_end_ && at < line.size())
    join_edits(difference.in_line, difference.in_pattern, {Offset{at}, Offset{line.size()}}, {text_end, text_end});
  // A run of added or removed bytes is kept in one piece, rather than broken up by bytes that happen to agree.
  enum class Move : std::uint8_t { Keep, Add, Remove } last = Move::Keep;
  for (std::size_t row = elements_.size(); row > 0;) {
    const Element& element = elements_[row - 1];
    const std::uint32_t here = cost(row, at);
    const std::uint32_t miss = at > 0 && element.bytes[semantics::byte_of(line[at - 1])] ? 0 : 1;
    const bool may_add = at > 0 && cost(row, at - 1) + (element.repeats ? miss : 1) == here;
    const bool may_remove = cost(row - 1, at) + (element.repeats ? 0 : 1) == here;
    const bool may_keep = !element.repeats && at > 0 && cost(row - 1, at - 1) + miss == here;
    if ((may_add && last == Move::Add) || (!may_keep && !may_remove)) {
      last = Move::Add;
    } else {
      last = may_keep && (!may_remove || last != Move::Remove) ? Move::Keep : Move::Remove;
    }
    const Span taken{Offset{last == Move::Remove ? at : at - 1}, Offset{at}};
    const Span meant = last == Move::Add ? Span{element.shown.end, element.shown.end} : element.shown;
    row -= last == Move::Add ? 0 : 1;
    at = taken.begin.value();
    if (cost(row, at) == here) {
      last = Move::Keep;
      continue;
    }
    join_edits(difference.in_line, difference.in_pattern, taken, meant);
  }
  widen_one_sided(difference, line, text_);
  if (from_line_start_ && at > 0) difference.in_line.push_back({Offset{}, Offset{at}});
  difference.in_line = as_words(difference.in_line, whole_line);
  difference.in_pattern = as_words(difference.in_pattern, text_);
  return difference;
}

std::optional<Likeness> nearest_line(const Sketch& sketch, std::string_view input, Span range) {
  if (sketch.skeleton().empty()) return std::nullopt;
  // The bit-parallel distance to the skeleton picks the few lines that are worth a full comparison.
  semantics::EditDistance distance{sketch.skeleton()};
  std::vector<std::pair<std::size_t, Span>> rough;
  const std::size_t stop = std::min(range.end, range.begin + most_bytes_read).value();
  for (std::size_t begin = range.begin.value(), end = 0; begin < stop; begin = end + 1) {
    end = std::min(input.find('\n', begin), range.end.value());
    std::size_t least = sketch.skeleton().size();
    distance.restart(semantics::EditDistance::Against::BestPrefix);
    for (std::size_t at = std::min(end, stop); at > begin; --at)
      least = std::min(least, distance.prepend(input[at - 1]));
    rough.emplace_back(least, Span{Offset{begin}, Offset{end}});
  }
  std::ranges::sort(rough);

  std::optional<Likeness> best;
  for (const auto& [least, line] : rough | std::views::take(lines_compared)) {
    Likeness likeness{line, sketch.compare(slice(input, line))};
    const bool is_better =
        !best || std::pair{likeness.difference.cost, line} < std::pair{best->difference.cost, best->text};
    if (is_better && sketch.is_near(likeness.difference.cost)) best = std::move(likeness);
  }
  return best;
}

}  // namespace oracle
