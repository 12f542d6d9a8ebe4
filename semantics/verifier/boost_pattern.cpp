// Translates a pattern into Boost's Perl syntax, with anchors written as lookarounds. The text given to Boost has one
// extra byte on each side for them to see. At an edge of the search range that byte is LF, because FileCheck's anchors
// treat an edge as a line break.
#include "semantics/verifier/boost_pattern.hpp"

#include <algorithm>
#include <boost/regex.hpp>
#include <string>

#include "semantics/engine_size.hpp"

namespace semantics::verifier {
namespace {

std::string hex(std::size_t byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  return {'\\', 'x', digits[byte / 16], digits[byte % 16]};
}

std::string any_of(const ByteSet& bytes) {
  if (bytes.none()) return "(?!)";
  if (bytes.all()) return ".";
  const bool negated = bytes.count() > bytes.size() / 2;
  std::string members;
  for (std::size_t byte = 0; byte < bytes.size(); ++byte) {
    if (bytes[byte] != negated) members += hex(byte);
  }
  return bytes.count() == 1 ? members : (negated ? "[^" : "[") + members + "]";
}

/// Prints a pattern in Boost's Perl syntax, in which `.` takes any byte.
class Printer {
 public:
  explicit Printer(Filled filled) : pattern_(filled.pattern), texts_(filled.texts) {}

  /// If `match` is given, lookaheads force each definition to start and end where its capture does, by counting the
  /// bytes left to the end of the text.
  std::string print(const Match* match) {
    std::size_t captures = 0;
    const auto pin = [&](Offset at) { out_ += "(?=.{" + std::to_string(match->span.end - at + 1) + "}\\z)"; };
    for (const Piece& piece : pattern_.pieces) {
      if (piece.defines && match != nullptr) pin(match->captures[captures].begin);
      if (piece.wrapped) open_group(++groups_);
      group_of_.push_back(groups_);
      print_piece(piece);
      if (piece.wrapped) out_ += ')';
      if (piece.defines && match != nullptr) pin(match->captures[captures++].end);
    }
    return out_;
  }

 private:
  void print_piece(const Piece& piece) {
    if (piece.kind == Piece::Kind::Literal) {
      print_text(piece.text);
    } else if (piece.is_use()) {
      print_text(texts_[uses_++]);
    } else if (piece.kind == Piece::Kind::Regex) {
      print_node(piece.regex->tree, true);
      groups_ += piece.regex->groups;
    } else if (const Regex* defined = pattern_.pieces[piece.definition].regex;
               defined != nullptr && defined->has_anchor) {
      // The repeated text must also meet the anchors of its definition.
      const std::string rest = "rest" + std::to_string(group_of_.size());
      out_ += "(?=" + repeat(group_of_[piece.definition]) + "(?<" + rest + ">.*)\\z)";
      print_node(defined->tree, false);
      out_ += "(?=\\k<" + rest + ">\\z)";
    } else {
      out_ += repeat(group_of_[piece.definition]);
    }
  }

  void print_text(std::string_view text) {
    for (const char c : text) {
      if (pattern_.ignore_case && is_letter(c)) {
        out_ += {'[', c, static_cast<char>(c ^ ('a' - 'A')), ']'};
      } else {
        out_ += is_word(c) ? std::string{c} : hex(byte_of(c));
      }
    }
  }

  void print_node(const RegexNode& node, bool numbered) {
    using Kind = RegexNode::Kind;
    if (node.kind == Kind::Byte) out_ += any_of(node.bytes);
    if (node.kind == Kind::Anchor) print_anchor(node.anchor);
    if (node.kind == Kind::Backreference) out_ += repeat(node.group);
    if (node.children.empty()) return;

    const bool bare = node.kind == Kind::Repeat && node.children.front().kind == Kind::Byte;
    if (node.kind == Kind::Group && numbered && pattern_.has_written_backreference()) {
      open_group(groups_ + node.group);
    } else if (!bare) {
      out_ += "(?:";
    }
    for (const RegexNode& child : node.children) {
      if (node.kind == Kind::Alternatives && &child != node.children.data()) out_ += '|';
      print_node(child, numbered);
    }
    if (!bare) out_ += ')';
    if (node.kind != Kind::Repeat) return;
    out_ +=
        "{" + std::to_string(node.min) + "," + (node.max == RegexNode::unbounded ? "" : std::to_string(node.max)) + "}";
  }

  /// In FileCheck no anchor holds right after a word edge, except another word edge in a large pattern. To copy that,
  /// each word edge captures the rest of the text, and a later anchor fails if the same rest is still left.
  void print_anchor(Anchor anchor) {
    std::size_t value_bytes = 0;
    for (const std::string_view text : texts_) value_bytes += text.size();
    const bool may_follow = anchor >= Anchor::WordStart && !is_small(pattern_, value_bytes);
    for (std::size_t edge = 0; edge < word_edges_ && !may_follow; ++edge)
      out_ += "(?!\\k<edge" + std::to_string(edge) + ">\\z)";
    switch (anchor) {
      case Anchor::LineStart: out_ += "(?<=\\n)"; return;
      case Anchor::LineEnd: out_ += "(?=\\n)"; return;
      case Anchor::WordStart: out_ += "(?<![0-9A-Za-z_])(?=[0-9A-Za-z_])"; break;
      case Anchor::WordEnd: out_ += "(?<=[0-9A-Za-z_])(?![0-9A-Za-z_])"; break;
    }
    out_ += "(?=(?<edge" + std::to_string(word_edges_++) + ">.*)\\z)";
  }

  void open_group(std::size_t number) { out_ += "(?<g" + std::to_string(number) + ">"; }
  static std::string repeat(std::size_t number) { return "\\k<g" + std::to_string(number) + ">"; }

  const Pattern& pattern_;
  std::span<const std::string_view> texts_;
  std::string out_;
  std::vector<std::size_t> group_of_;
  std::size_t groups_ = 0;
  std::size_t uses_ = 0;
  std::size_t word_edges_ = 0;
};

/// Whether the regex that FileCheck builds from the pattern and these values is invalid, and so matches nothing.
bool is_invalid(Filled filled) {
  auto text = filled.texts.begin();
  const auto breaks_it = [&](const Piece& piece) { return piece.is_use() && !piece.accepts(*text++); };
  return filled.pattern.unmatchable || std::ranges::any_of(filled.pattern.pieces, breaks_it) ||
         (filled.pattern.is_only_uses() &&
          std::ranges::all_of(filled.texts, [](std::string_view each) { return each.empty(); }));
}

bool may_span_lines(Filled filled) {
  const auto takes_lf = [](const Piece& piece) { return piece.regex != nullptr && piece.regex->alphabet['\n']; };
  return std::ranges::any_of(filled.pattern.pieces, takes_lf) ||
         std::ranges::any_of(filled.texts, [](std::string_view text) { return text.find('\n') != text.npos; });
}

bool has_every_literal(const Pattern& pattern, std::string_view text) {
  return pattern.ignore_case || std::ranges::all_of(pattern.pieces, [&](const Piece& piece) {
           return piece.kind != Piece::Kind::Literal || text.find(piece.text) != std::string_view::npos;
         });
}

template <class Question>
bool ask_boost(Question question) {
  try {
    return question();
  } catch (const std::runtime_error& error) {
    throw TooComplex(error.what());
  }
}

}  // namespace

bool is_match(Filled filled, std::string_view input, Span range, const Match& match) {
  const Pattern& pattern = filled.pattern;
  Span span = match.span;
  if (pattern.empty_line) {
    if (!span.empty() || span.begin == Offset{}) return false;
    span.begin = span.begin - 1;
  }
  const auto is_inside = [](Span inner, Span outer) { return inner.begin <= inner.end && outer.contains(inner); };
  if (is_invalid(filled) || !is_inside(span, range) ||
      std::ssize(match.captures) != std::ranges::count_if(pattern.pieces, &Piece::defines) ||
      !std::ranges::all_of(match.captures, [&](Span capture) { return is_inside(capture, span); })) {
    return false;
  }
  if (pattern.fixed && !pattern.ignore_case) return slice(input, span) == pattern.pieces.front().text;

  const char before = span.begin == range.begin ? '\n' : input[span.begin.value() - 1];
  const char after = span.end == range.end ? '\n' : input[span.end.value()];
  const std::string text = before + std::string{slice(input, span)} + after;
  return ask_boost([&] { return regex_match(text, boost::regex{"(?s)." + Printer{filled}.print(&match) + "."}); });
}

bool occurs(Filled filled, std::string_view input, Span range) {
  if (is_invalid(filled)) return false;
  // Boost gives up on long searches. So it gets one line at a time unless a match can span lines, and no line that
  // lacks one of the pattern's literals.
  const bool by_line = !may_span_lines(filled);
  boost::regex regex;
  const std::string_view gap = slice(input, range);
  for (std::size_t begin = 0, end = 0; begin <= gap.size(); begin = end + 1) {
    end = by_line ? std::min(gap.find('\n', begin), gap.size()) : gap.size();
    const std::string_view part = gap.substr(begin, end - begin);
    const auto search = [&] {
      if (regex.empty()) regex.assign("(?s)(?<=.)" + Printer{filled}.print(nullptr) + "(?=.)");
      return regex_search("\n" + std::string{part} + "\n", regex);
    };
    if (has_every_literal(filled.pattern, part) && ask_boost(search)) return true;
  }
  return false;
}

}  // namespace semantics::verifier
