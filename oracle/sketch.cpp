#include "oracle/sketch.hpp"

#include <algorithm>
#include <ranges>

#include "oracle/oddities.hpp"
#include "semantics/regex/bracket.hpp"
#include "semantics/search/matcher.hpp"

namespace oracle {
namespace {

using semantics::ByteSet;
using semantics::Offset;
using semantics::Piece;
using semantics::RegexNode;
using semantics::Span;
using Kind = RegexNode::Kind;

/// Cells of one comparison. A longer line is compared in part.
constexpr std::size_t most_cells = 4'000'000;
/// The search for a near line reads this much, and looks closely at the best few lines.
constexpr std::size_t most_bytes_read = 1U << 16U;
constexpr std::size_t lines_compared = 8;

/// A shortest text that the regex matches, of plain bytes where it has a choice.
std::string shortest_text(const RegexNode& node) {
  if (node.kind == Kind::Byte) {
    for (const char c : std::string_view{"x0 _"}) {
      if (node.bytes[semantics::byte_of(c)]) return {c};
    }
    for (std::size_t step = 0; step < node.bytes.size(); ++step) {
      const std::size_t byte = (step + '!') % node.bytes.size();
      if (node.bytes[byte]) return {static_cast<char>(byte)};
    }
  }
  if (node.kind == Kind::Alternatives) return shortest_text(node.children.front());
  std::string once;
  for (const RegexNode& child : node.children) once += shortest_text(child);
  std::string text;
  for (std::size_t copy = 0; copy < (node.kind == Kind::Repeat ? node.min : 1); ++copy) text += once;
  return text;
}

bool matches_whole(const semantics::Regex& regex, std::string_view text) {
  const Piece piece{.kind = Piece::Kind::Regex, .regex = &regex};
  semantics::Matcher matcher{text};
  const semantics::Match* match = matcher.first({.pieces = {&piece, 1}}, {}, semantics::whole(text));
  return match != nullptr && match->span == semantics::whole(text);
}

std::string as_written(const Piece& piece) {
  if (piece.kind == Piece::Kind::Regex && piece.expression == nullptr) return "{{" + piece.regex->source + "}}";
  return std::string{piece.expression != nullptr ? "[[#" : "[["}.append(piece.text).append("]]");
}

}  // namespace

PieceTexts by_piece(const semantics::Pattern& pattern, std::span<const std::optional<std::string>> uses) {
  PieceTexts texts;
  auto use = uses.begin();
  for (const Piece& piece : pattern.pieces)
    texts.push_back(piece.is_use() && use != uses.end() ? *use++ : std::nullopt);
  return texts;
}

Sketch::Sketch(const semantics::Pattern& pattern, PieceTexts texts) : pattern_(&pattern), texts_(std::move(texts)) {
  texts_.resize(pattern.pieces.size());
  from_line_start_ = to_line_end_ = pattern.empty_line;
  for (std::size_t index = 0; index < pattern.pieces.size(); ++index) {
    const Piece& piece = pattern.pieces[index];
    std::optional<std::string>& text = texts_[index];
    if (piece.kind == Piece::Kind::Literal) text = piece.text;
    if (piece.kind == Piece::Kind::Backreference) text = texts_[piece.definition];
    if (pattern.empty_line) text = "";
    if (text) {
      add_text(*text, index);
    } else if (piece.regex != nullptr) {
      add_node(piece.regex->tree, *piece.regex, index);
    } else {
      elements_.push_back({ByteSet{}.set().reset(' '), true, index});
    }
  }
}

void Sketch::add_text(std::string_view text, std::size_t piece) {
  for (const char c : text) {
    const ByteSet bytes = ByteSet{}.set(semantics::byte_of(c));
    elements_.push_back({pattern_->ignore_case ? semantics::with_both_cases(bytes) : bytes, false, piece});
  }
  skeleton_ += text;
}

void Sketch::add_node(const RegexNode& node, const semantics::Regex& regex, std::size_t piece) {
  if (node.kind == Kind::Sequence || node.kind == Kind::Group) {
    for (const RegexNode& child : node.children) add_node(child, regex, piece);
  } else if (node.kind == Kind::Byte) {
    elements_.push_back({node.bytes, false, piece});
    if (node.bytes.count() == 1) skeleton_ += shortest_text(node);
  } else if (node.kind == Kind::Anchor) {
    from_line_start_ = from_line_start_ || (node.anchor == semantics::Anchor::LineStart && elements_.empty());
    to_line_end_ = to_line_end_ || node.anchor == semantics::Anchor::LineEnd;
  } else if (node.kind == Kind::Repeat && node.children.front().kind == Kind::Byte) {
    elements_.insert(elements_.end(), node.min, {node.children.front().bytes, false, piece});
    if (node.max > node.min) elements_.push_back({node.children.front().bytes, true, piece});
  } else {
    elements_.push_back({regex.alphabet, true, piece});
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

Alignment Sketch::align(std::string_view whole_line) const {
  const std::string_view line = whole_line.substr(0, most_cells / (elements_.size() + 1));
  const std::vector<std::uint32_t> table = cost_table(line);
  const auto cost = [&](std::size_t row, std::size_t at) { return table[(row * (line.size() + 1)) + at]; };
  const auto total = [&](std::size_t at) { return cost(elements_.size(), at) + (to_line_end_ ? line.size() - at : 0); };
  // Of equal ends the last is taken, so that a changed final word is seen as changed and not as missing.
  std::size_t at = std::ranges::min(std::views::iota(std::size_t{0}, line.size() + 1) | std::views::reverse, {}, total);

  Alignment alignment{total(at), {Offset{at}, Offset{to_line_end_ ? whole_line.size() : at}}, {}};
  alignment.pieces.resize(texts_.size());
  std::vector<bool> exact(texts_.size(), true);
  for (std::size_t row = elements_.size(); row > 0;) {
    const Element& element = elements_[row - 1];
    Span& piece = alignment.pieces[element.piece];
    const std::uint32_t here = cost(row, at);
    const std::uint32_t miss = at > 0 && element.bytes[semantics::byte_of(line[at - 1])] ? 0 : 1;
    piece.end = std::max(piece.end, Offset{at});
    if (!element.repeats && at > 0 && cost(row - 1, at - 1) + miss == here) {
      --row;
      --at;
    } else if (cost(row - 1, at) + (element.repeats ? 0 : 1) == here) {
      --row;
    } else {
      --at;
    }
    piece.begin = Offset{at};
    if (cost(row, at) != here) exact[element.piece] = false;
  }

  // A word that the pattern has only part of, and that part wrong, is replaced whole.
  Span& region = alignment.region;
  region.begin = Offset{from_line_start_ ? 0 : at};
  const auto in_word = [&](Offset edge) {
    return edge != Offset{} && edge.value() < whole_line.size() && semantics::is_word(whole_line[edge.value() - 1]) &&
           semantics::is_word(whole_line[edge.value()]);
  };
  while (!exact.front() && in_word(region.begin)) region.begin = region.begin - 1;
  while (!exact.back() && in_word(region.end)) ++region.end;
  return alignment;
}

double Sketch::scaled(std::size_t cost) const {
  return static_cast<double>(5 * cost) / static_cast<double>((2 * skeleton_.size()) + 2);
}

double Sketch::unlikeness(std::string_view line) const { return scaled(align(as_it_looks(line)).cost); }

double Sketch::rough_unlikeness(std::string_view line) {
  if (!skeleton_distance_) skeleton_distance_.emplace(skeleton_);
  skeleton_distance_->restart(semantics::EditDistance::Against::BestPrefix);
  std::size_t least = skeleton_.size();
  const std::string plain = as_it_looks(line.substr(0, most_bytes_read));
  for (const char c : plain | std::views::reverse) least = std::min(least, skeleton_distance_->prepend(c));
  return scaled(least);
}

Specimen Sketch::specimen(std::string_view line, const Alignment& alignment) const {
  Specimen made;
  for (std::size_t index = 0; index < texts_.size(); ++index) {
    const Piece& piece = pattern_->pieces[index];
    std::optional<std::string> text = texts_[index];
    const bool repeats = piece.kind == Piece::Kind::Backreference;
    if (repeats && !made.made_up[piece.definition]) text = made.pieces[piece.definition];
    if (!text && !repeats && !alignment.pieces.empty()) {
      const std::string_view there = slice(line, alignment.pieces[index]);
      if (piece.regex != nullptr ? matches_whole(*piece.regex, there) : !there.empty()) text = there;
    }
    made.made_up.push_back(!text);
    // Blanks that only a regex asks for, as --match-full-lines does, are not worth showing.
    const bool is_blank = piece.regex != nullptr && (piece.regex->alphabet & ~ByteSet{}.set(' ')).none();
    if (!text && piece.regex != nullptr) text = shortest_text(piece.regex->tree);
    // Two blanks in a row would be folded into one, so a regex between them must take something.
    if (made.made_up.back() && text == "" && made.text.ends_with(' ') && matches_whole(*piece.regex, "x")) text = "x";
    if (!text) text = repeats ? made.pieces[piece.definition] : "";
    made.shown += made.made_up.back() && !is_blank ? as_written(piece) : *text;
    made.text += *text;
    made.pieces.push_back(std::move(*text));
  }
  return made;
}

Likeness liken(const Sketch& sketch, std::string_view input, Span text) {
  const std::string_view line = slice(input, text);
  Likeness likeness{text, sketch.unlikeness(line), sketch.specimen().shown, {}};
  if (likeness.unlikeness > 1) return likeness;
  const Alignment alignment = sketch.align(line);
  likeness.expected = std::string{line}.replace(alignment.region.begin.value(), alignment.region.size(),
                                                sketch.specimen(line, alignment).shown);
  likeness.words = diff_words(likeness.expected, line);
  return likeness;
}

std::optional<Likeness> nearest_line(Sketch& sketch, std::string_view input, Span range) {
  // The bit-parallel distance picks the few lines that are worth a full comparison.
  std::vector<std::pair<double, Span>> lines;
  const std::size_t stop = std::min(range.end, range.begin + most_bytes_read).value();
  for (std::size_t begin = range.begin.value(), end = 0; begin < stop; begin = end + 1) {
    end = std::min(input.find('\n', begin), range.end.value());
    if (end > begin)
      lines.emplace_back(sketch.rough_unlikeness(input.substr(begin, end - begin)), Span{Offset{begin}, Offset{end}});
  }
  std::ranges::sort(lines);
  lines.resize(std::min(lines.size(), lines_compared));
  for (auto& [unlikeness, line] : lines) unlikeness = sketch.unlikeness(slice(input, line));
  const auto best = std::ranges::min_element(lines);
  return best == lines.end() || best->first > 1 ? std::nullopt : std::optional{liken(sketch, input, best->second)};
}

}  // namespace oracle
