#include "oracle/diff/fuzzy_pattern.hpp"

#include <algorithm>
#include <ranges>

#include "oracle/diff/confusables.hpp"
#include "semantics/regex/bracket.hpp"
#include "semantics/search/matcher.hpp"

namespace oracle {
namespace {

using semantics::ByteSet;
using semantics::Offset;
using semantics::Piece;
using semantics::RegexNode;
using semantics::Span;
using NodeKind = RegexNode::Kind;

/// Cells of one comparison. A longer line is compared in part.
constexpr std::size_t most_cells = 4'000'000;
/// The search for a near line reads this much, and looks closely at the best few lines.
constexpr std::size_t most_bytes_read = 1U << 16U;
constexpr std::size_t lines_compared = 8;

/// In eighths of a byte. Text is mostly added in one piece, so only the first byte of an addition costs in full.
constexpr std::uint32_t edit_cost = 8;
constexpr std::uint32_t further_byte_cost = 1;

constexpr std::uint32_t addition_cost(std::size_t bytes) {
  return bytes == 0 ? 0 : edit_cost + (further_byte_cost * static_cast<std::uint32_t>(bytes - 1));
}

/// A shortest text that the regex matches, of plain bytes where it has a choice.
std::string shortest_text(const RegexNode& node) {
  if (node.kind == NodeKind::Byte) {
    for (const char c : std::string_view{"x0 _"}) {
      if (node.bytes[semantics::byte_of(c)]) return {c};
    }
    for (std::size_t step = 0; step < node.bytes.size(); ++step) {
      const std::size_t byte = (step + '!') % node.bytes.size();
      if (node.bytes[byte]) return {static_cast<char>(byte)};
    }
  }
  if (node.kind == NodeKind::Alternatives) return shortest_text(node.children.front());
  std::string once;
  for (const RegexNode& child : node.children) once += shortest_text(child);
  std::string text;
  for (std::size_t copy = 0; copy < (node.kind == NodeKind::Repeat ? node.min : 1); ++copy) text += once;
  return text;
}

bool is_one_text(const RegexNode& node) {
  if (node.kind == NodeKind::Byte) return node.bytes.count() == 1;
  return node.kind == NodeKind::Sequence && std::ranges::all_of(node.children, is_one_text);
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

FuzzyPattern::FuzzyPattern(const semantics::Pattern& pattern, PieceTexts texts)
    : pattern_(&pattern), texts_(std::move(texts)) {
  texts_.resize(pattern.pieces.size());
  from_line_start_ = to_line_end_ = pattern.empty_line;
  for (std::size_t index = 0; index < pattern.pieces.size(); ++index) {
    const Piece& piece = pattern.pieces[index];
    std::optional<std::string>& text = texts_[index];
    if (piece.kind == Piece::Kind::Literal) text = piece.text;
    if (piece.kind == Piece::Kind::Backreference) text = texts_[piece.definition];
    if (pattern.empty_line) text = "";
    if (!text && piece.kind == Piece::Kind::Regex && is_one_text(piece.regex->tree))
      text = shortest_text(piece.regex->tree);
    if (text) {
      add_text(*text, index);
    } else if (piece.regex != nullptr) {
      add_node(piece.regex->tree, *piece.regex, index);
    } else {
      elements_.push_back({ByteSet{}.set().reset(' '), true, index});
    }
  }
}

void FuzzyPattern::add_text(std::string_view text, std::size_t piece) {
  for (const char c : text) {
    const ByteSet bytes = ByteSet{}.set(semantics::byte_of(c));
    elements_.push_back({pattern_->ignore_case ? semantics::with_both_cases(bytes) : bytes, false, piece});
  }
  skeleton_ += text;
}

void FuzzyPattern::add_node(const RegexNode& node, const semantics::Regex& regex, std::size_t piece) {
  if (node.kind == NodeKind::Sequence || node.kind == NodeKind::Group) {
    for (const RegexNode& child : node.children) add_node(child, regex, piece);
  } else if (node.kind == NodeKind::Byte) {
    elements_.push_back({node.bytes, false, piece});
    if (node.bytes.count() == 1) skeleton_ += shortest_text(node);
  } else if (node.kind == NodeKind::Anchor) {
    from_line_start_ = from_line_start_ || (node.anchor == semantics::Anchor::LineStart && elements_.empty());
    to_line_end_ = to_line_end_ || node.anchor == semantics::Anchor::LineEnd;
  } else if (node.kind == NodeKind::Repeat && node.children.front().kind == NodeKind::Byte) {
    elements_.insert(elements_.end(), node.min, {node.children.front().bytes, false, piece});
    if (node.max > node.min) elements_.push_back({node.children.front().bytes, true, piece});
  } else {
    elements_.push_back({regex.alphabet, true, piece});
  }
}

/// Row i, column j: the least cost of matching the first i elements so that they end at byte j.
std::vector<std::uint32_t> FuzzyPattern::cost_table(std::string_view line) const {
  const std::size_t width = line.size() + 1;
  std::vector<std::uint32_t> table((elements_.size() + 1) * width);
  for (std::size_t at = 0; at < width && from_line_start_; ++at) table[at] = addition_cost(at);
  std::uint32_t* row = table.data();
  for (const Element& element : elements_) {
    const std::uint32_t* above = std::exchange(row, row + width);
    const std::uint32_t removal = element.repeats ? 0 : edit_cost;
    row[0] = above[0] + removal;
    std::uint32_t adding = row[0] + edit_cost;
    for (std::size_t at = 1; at < width; ++at) {
      const std::uint32_t miss = element.bytes[semantics::byte_of(line[at - 1])] ? 0 : edit_cost;
      row[at] = std::min({(element.repeats ? row : above)[at - 1] + miss, above[at] + removal, adding});
      adding = std::min(row[at] + edit_cost, adding + further_byte_cost);
    }
  }
  return table;
}

Alignment FuzzyPattern::align(std::string_view whole_line) const {
  const std::string_view line = whole_line.substr(0, most_cells / (elements_.size() + 1));
  const std::vector<std::uint32_t> table = cost_table(line);
  const auto cost = [&](std::size_t row, std::size_t at) { return table[(row * (line.size() + 1)) + at]; };
  const auto total = [&](std::size_t at) {
    return cost(elements_.size(), at) + addition_cost(to_line_end_ ? line.size() - at : 0);
  };
  // Of equal ends the last is taken, so that a changed final word is seen as changed and not as missing.
  std::size_t at = std::ranges::min(std::views::iota(std::size_t{0}, line.size() + 1) | std::views::reverse, {}, total);

  Alignment alignment{total(at), {Offset{at}, Offset{to_line_end_ ? whole_line.size() : at}}, {}};
  alignment.pieces.resize(texts_.size());
  std::vector<bool> wrong(elements_.size());
  for (std::size_t row = elements_.size(); row > 0;) {
    const Element& element = elements_[row - 1];
    Span& piece = alignment.pieces[element.piece];
    const std::size_t index = row - 1;
    const std::uint32_t here = cost(row, at);
    const std::uint32_t miss = at > 0 && element.bytes[semantics::byte_of(line[at - 1])] ? 0 : edit_cost;
    piece.end = std::max(piece.end, Offset{at});
    if (!element.repeats && at > 0 && cost(row - 1, at - 1) + miss == here) {
      --row;
      --at;
    } else if (cost(row - 1, at) + (element.repeats ? 0 : edit_cost) == here) {
      --row;
    } else if (element.repeats && cost(row, at - 1) + miss == here) {
      --at;
    } else {
      std::size_t added = 1;
      while (cost(row, at - added) + addition_cost(added) != here) ++added;
      at -= added;
    }
    piece.begin = Offset{at};
    if (cost(row, at) != here) wrong[index] = true;
  }
  alignment.region.begin = Offset{from_line_start_ ? 0 : at};
  alignment.region = to_whole_words(alignment.region, wrong, whole_line);
  return alignment;
}

/// If the pattern's first or last word is `wrong` in part, the word that stands there in the line is replaced whole.
Span FuzzyPattern::to_whole_words(Span region, const std::vector<bool>& wrong, std::string_view line) const {
  const auto has_wrong_word = [&](auto indices) {
    const auto is_in_word = [&](std::size_t index) { return !elements_[index].bytes[' '] || wrong[index]; };
    return std::ranges::any_of(indices | std::views::take_while(is_in_word),
                               [&](std::size_t index) { return wrong[index]; });
  };
  const auto indices = std::views::iota(std::size_t{0}, elements_.size());
  const auto joins = [&](std::size_t at) {
    return at > 0 && at < line.size() && line[at - 1] != ' ' && line[at] != ' ' && line[at] != ',';
  };
  if (has_wrong_word(indices)) {
    while (joins(region.begin.value()) && semantics::is_word(line[region.begin.value() - 1]) &&
           !ends_in_colour_code(line.substr(0, region.begin.value())))
      region.begin = region.begin - 1;
  }
  if (has_wrong_word(indices | std::views::reverse)) {
    while (joins(region.end.value())) ++region.end;
  }
  return region;
}

double FuzzyPattern::scaled(std::size_t cost) const {
  return static_cast<double>(5 * cost) / static_cast<double>(edit_cost * ((2 * skeleton_.size()) + 2));
}

double FuzzyPattern::unlikeness(std::string_view line) const { return scaled(align(as_it_looks(line)).cost); }

double FuzzyPattern::rough_unlikeness(std::string_view line) {
  constexpr std::size_t longest_skeleton = 4096;
  if (!skeleton_distance_) skeleton_distance_.emplace(std::string_view{skeleton_}.substr(0, longest_skeleton));
  skeleton_distance_->restart(semantics::EditDistance::Against::BestPrefix);
  std::size_t least = skeleton_.size();
  const std::string plain = as_it_looks(line.substr(0, most_bytes_read));
  for (const char c : plain | std::views::reverse) least = std::min(least, skeleton_distance_->prepend(c));
  return scaled(least * edit_cost);
}

Sample FuzzyPattern::sample(std::string_view line, const Alignment& alignment) const {
  Sample made;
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

Likeness liken(const FuzzyPattern& fuzzy, std::string_view input, Span text) {
  const std::string_view line = slice(input, text);
  Likeness likeness{text, fuzzy.unlikeness(line), fuzzy.sample().shown, {}};
  if (likeness.unlikeness > 1) return likeness;
  const Alignment alignment = fuzzy.align(line);
  likeness.expected = std::string{line}.replace(alignment.region.begin.value(), alignment.region.size(),
                                                fuzzy.sample(line, alignment).shown);
  likeness.words = diff_words(likeness.expected, line);
  return likeness;
}

std::optional<Likeness> nearest_line(FuzzyPattern& fuzzy, std::string_view input, Span range) {
  // The bit-parallel distance picks the few lines that are worth a full comparison.
  std::vector<std::pair<double, Span>> lines;
  const std::size_t stop = std::min(range.end, range.begin + most_bytes_read).value();
  for (std::size_t begin = range.begin.value(), end = 0; begin < stop; begin = end + 1) {
    end = std::min(input.find('\n', begin), range.end.value());
    if (end > begin)
      lines.emplace_back(fuzzy.rough_unlikeness(input.substr(begin, end - begin)), Span{Offset{begin}, Offset{end}});
  }
  std::ranges::sort(lines);
  lines.resize(std::min(lines.size(), lines_compared));
  for (auto& [unlikeness, line] : lines) unlikeness = fuzzy.unlikeness(slice(input, line));
  const auto best = std::ranges::min_element(lines);
  return best == lines.end() || best->first > 1 ? std::nullopt : std::optional{liken(fuzzy, input, best->second)};
}

}  // namespace oracle
