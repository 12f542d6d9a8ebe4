#include "semantics/engine_size.hpp"

namespace semantics {
namespace {

using NodeKind = RegexNode::Kind;

/// Up to this size the engine keeps its states in one machine word, and moves them past one anchor at a time.
constexpr std::size_t most_small_states = 64;

/// How many states FileCheck's regex compiler builds for `node`.
std::size_t states_of(const RegexNode& node) {
  if (node.children.empty()) return node.kind == NodeKind::Sequence ? 0 : 1;
  std::size_t inner = 0;
  for (const RegexNode& child : node.children) inner += states_of(child);
  if (node.kind == NodeKind::Group) return inner + 2;
  if (node.kind == NodeKind::Alternatives) return inner + (2 * node.children.size());
  if (node.kind != NodeKind::Repeat) return inner;
  if (node.max == 0) return 0;
  if (node.max == RegexNode::unbounded) return node.min == 0 ? inner + 4 : (node.min * inner) + 2;
  return (node.max * inner) + (4 * (node.max - node.min));
}

}  // namespace

bool is_small(const Pattern& pattern, std::size_t value_bytes) {
  std::size_t states = 2 + value_bytes;
  for (const Piece& piece : pattern.pieces) {
    if (piece.wrapped) states += 2;
    if (piece.kind == Piece::Kind::Literal) states += piece.text.size();
    if (piece.kind == Piece::Kind::Regex) states += states_of(piece.regex->tree);
    if (piece.kind == Piece::Kind::Backreference) {
      const Regex* repeated = pattern.pieces[piece.definition].regex;
      states += 2 + (repeated != nullptr ? states_of(repeated->tree) : 0);
    }
  }
  return states <= most_small_states;
}

}  // namespace semantics
