#include "oracle/diff/word_pattern.hpp"

#include <algorithm>

#include "outputs/words.hpp"

namespace oracle {
namespace {

using semantics::Offset;
using semantics::Piece;
using semantics::RegexNode;
using semantics::Span;

/// A shortest text that the regex matches, of plain bytes where it has a choice.
std::string shortest_text(const RegexNode& node) {
  if (node.kind == RegexNode::Kind::Byte) {
    for (const char c : std::string_view{"x0 _"}) {
      if (node.bytes[semantics::byte_of(c)]) return {c};
    }
    for (std::size_t step = 0; step < node.bytes.size(); ++step) {
      const std::size_t byte = (step + '!') % node.bytes.size();
      if (node.bytes[byte]) return {static_cast<char>(byte)};
    }
  }
  if (node.kind == RegexNode::Kind::Alternatives) return shortest_text(node.children.front());
  std::string once;
  for (const RegexNode& child : node.children) once += shortest_text(child);
  std::string text;
  for (std::size_t copy = 0; copy < (node.kind == RegexNode::Kind::Repeat ? node.min : 1); ++copy) text += once;
  return text;
}

bool is_one_text(const RegexNode& node) {
  if (node.kind == RegexNode::Kind::Byte) return node.bytes.count() == 1;
  return node.kind == RegexNode::Kind::Sequence && std::ranges::all_of(node.children, is_one_text);
}

/// A regex or a variable with the brackets around it, as a view into `text`.
std::string_view with_brackets(std::string_view text, const Piece& piece) {
  const std::less_equal<const char*> not_after;
  if (!not_after(text.data(), piece.text.data()) ||
      !not_after(piece.text.data() + piece.text.size(), text.data() + text.size()))
    return {};
  const auto inside = static_cast<std::size_t>(piece.text.data() - text.data());
  const bool is_braced = piece.kind == Piece::Kind::Regex && !piece.defines && piece.expression == nullptr;
  const std::size_t begin = text.rfind(is_braced ? "{{" : "[[", inside - 2);
  return text.substr(begin, inside + piece.text.size() + 2 - begin);
}

Atom atom_for(const Piece& piece, const std::optional<std::string>& text, const semantics::Regex* wildcard) {
  Atom atom{.kind = Atom::Kind::Hole, .piece = &piece, .regex = piece.regex != nullptr ? piece.regex : wildcard};
  const bool is_regex = piece.kind == Piece::Kind::Regex;
  if (text || piece.kind == Piece::Kind::Literal || (is_regex && is_one_text(piece.regex->tree))) {
    atom.kind = Atom::Kind::Known;
    atom.text = text.value_or(is_regex ? shortest_text(piece.regex->tree) : "");
  } else if (!atom.is_variable() && (piece.regex->alphabet[' '] || piece.regex->alphabet.none())) {
    atom.kind = Atom::Kind::Wild;
  }
  return atom;
}

/// Text in which words start and end as they do in what the atom matches.
std::string_view stand_in(const Atom& atom) {
  if (atom.is_fixed()) return atom.text;
  return atom.kind == Atom::Kind::Hole ? "x" : " ";
}

}  // namespace

PieceTexts by_piece(const semantics::Pattern& pattern, std::span<const std::optional<std::string>> uses) {
  PieceTexts texts;
  auto use = uses.begin();
  for (const Piece& piece : pattern.pieces)
    texts.push_back(piece.is_use() && use != uses.end() ? *use++ : std::nullopt);
  return texts;
}

void WordPattern::add(const semantics::Directive& directive, const PieceTexts& texts,
                      std::span<const semantics::Regex* const> wildcards) {
  const semantics::Pattern& pattern = directive.pattern;
  ignore_case = pattern.ignore_case;
  const std::size_t part = parts++;
  if (pattern.empty_line) return;
  if (part > 0) atoms.push_back({.kind = Atom::Kind::Gap, .part = part});
  const std::size_t first = atoms.size();
  for (std::size_t index = 0; index < pattern.pieces.size(); ++index) {
    const Piece& piece = pattern.pieces[index];
    if (piece.kind == Piece::Kind::Literal && !piece.defines) {
      for (const Span token : tokens_of(piece.text)) {
        const std::string_view text = slice(piece.text, token);
        atoms.push_back({.part = part, .piece = &piece, .text = std::string{text}, .written = text});
      }
      continue;
    }
    const bool repeats = piece.kind == Piece::Kind::Backreference;
    const std::size_t source = repeats ? piece.definition : index;
    const semantics::Regex* wildcard = index < wildcards.size() ? wildcards[index] : nullptr;
    Atom& atom = atoms.emplace_back(atom_for(piece, source < texts.size() ? texts[source] : std::nullopt,
                                             repeats ? pattern.pieces[source].regex : wildcard));
    atom.part = part;
    atom.written = with_brackets(directive.text, piece);
  }
  std::string whole;
  for (const Atom& atom : std::span{atoms}.subspan(first)) whole += stand_in(atom);
  Offset at;
  for (Atom& atom : std::span{atoms}.subspan(first)) {
    atom.starts_word = !outputs::is_inside_word(whole, at);
    at = at + stand_in(atom).size();
  }
}

std::size_t WordPattern::word_end(std::size_t first) const {
  std::size_t end = first + 1;
  while (end < atoms.size() && !atoms[end].starts_word) ++end;
  return end;
}

std::string WordPattern::sample() const {
  std::string text;
  for (const Atom& atom : atoms) text += sample_of(atom, text);
  return text;
}

std::string WordPattern::shown() const {
  std::string text;
  for (const Atom& atom : atoms) text += shown_text(atom);
  return text;
}

std::string WordPattern::regex() const {
  std::string text;
  for (const Atom& atom : atoms) {
    if (atom.is_fixed()) {
      text += semantics::escape_regex(atom.text);
    } else {
      text += atom.regex != nullptr ? "(" + atom.regex->source + ")" : atom.kind == Atom::Kind::Gap ? ".*" : "[^ ]+";
    }
  }
  return text;
}

std::string value_for(const Atom& atom, std::string_view name, std::size_t number) {
  const RegexNode* last = atom.regex != nullptr && atom.piece->expression == nullptr ? &atom.regex->tree : nullptr;
  while (last != nullptr && !last->children.empty() && last->kind != RegexNode::Kind::Repeat) {
    last = last->kind == RegexNode::Kind::Alternatives ? nullptr : &last->children.back();
  }
  semantics::consume(name, "$");
  for (const std::string& ending : {std::string{name}, "9" + std::to_string(number)}) {
    const auto is_taken = [&](char c) { return last->children.front().bytes[semantics::byte_of(c)]; };
    if (last != nullptr && last->kind == RegexNode::Kind::Repeat && last->max > last->min + ending.size() &&
        std::ranges::all_of(ending, is_taken)) {
      const std::string text = sample_of(atom, "");
      return text.substr(0, text.size() - std::min<std::size_t>(last->min, 1)) + ending;
    }
  }
  return sample_of(atom, " ");
}

std::string sample_of(const Atom& atom, std::string_view before) {
  if (atom.is_fixed()) return atom.text;
  if (atom.kind == Atom::Kind::Gap) return before.ends_with(' ') ? "" : " ";
  if (atom.regex == nullptr) return "";
  const RegexNode* node = &atom.regex->tree;
  std::string text = shortest_text(*node);
  // Two blanks in a row would be folded into one, so a regex after a blank takes a letter if it can.
  while (node->children.size() == 1 && node->kind != RegexNode::Kind::Repeat) node = &node->children.front();
  const bool takes_letter = node->kind == RegexNode::Kind::Repeat && node->children.front().bytes['x'];
  return text.empty() && before.ends_with(' ') && takes_letter ? "x" : text;
}

std::string_view shown_text(const Atom& atom) {
  if (atom.kind == Atom::Kind::Gap) return " ... ";
  return atom.is_fixed() ? atom.text : atom.written;
}

}  // namespace oracle
