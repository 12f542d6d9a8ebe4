#include "semantics/search/anchor_ration.hpp"

namespace semantics::search {
namespace {

using Kind = RegexNode::Kind;

/// Up to this size the engine keeps its states in one machine word, and moves them past one anchor at a time.
constexpr std::size_t most_small_states = 64;

/// The states that FileCheck's engine makes of a node.
std::size_t states_of(const RegexNode& node) {
  if (node.children.empty()) return node.kind == Kind::Sequence ? 0 : 1;
  std::size_t inner = 0;
  for (const RegexNode& child : node.children) inner += states_of(child);
  if (node.kind == Kind::Group) return inner + 2;
  if (node.kind == Kind::Alternatives) return inner + (2 * node.children.size());
  if (node.kind != Kind::Repeat) return inner;
  if (node.max == 0) return 0;
  if (node.max == RegexNode::unbounded) return node.min == 0 ? inner + 4 : (node.min * inner) + 2;
  return (node.max * inner) + (4 * (node.max - node.min));
}

void count_anchors(const RegexNode& node, AnchorRation& ration) {
  if (node.kind == Kind::Anchor && node.anchor == Anchor::LineStart) ++ration.line_starts;
  if (node.kind == Kind::Anchor && node.anchor == Anchor::LineEnd) ++ration.line_ends;
  for (const RegexNode& child : node.children) count_anchors(child, ration);
}

}  // namespace

std::optional<AnchorRation> ration_of(const Pattern& pattern, std::size_t value_bytes) {
  AnchorRation ration;
  std::size_t states = 2 + value_bytes;
  for (const Piece& piece : pattern.pieces) {
    if (piece.wrapped) states += 2;
    if (piece.kind == Piece::Kind::Literal) states += piece.text.size();
    if (piece.kind == Piece::Kind::Backreference) {
      const Regex* repeated = pattern.pieces[piece.definition].regex;
      states += 2 + (repeated != nullptr ? states_of(repeated->tree) : 0);
    } else if (piece.kind == Piece::Kind::Regex) {
      states += states_of(piece.regex->tree);
      count_anchors(piece.regex->tree, ration);
    }
  }
  return states <= most_small_states ? std::optional{ration} : std::nullopt;
}

}  // namespace semantics::search
