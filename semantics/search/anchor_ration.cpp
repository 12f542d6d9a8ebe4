#include "semantics/search/anchor_ration.hpp"

namespace semantics::search {
namespace {

void count_anchors(const RegexNode& node, AnchorRation& ration) {
  if (node.kind == RegexNode::Kind::Anchor && node.anchor == Anchor::LineStart) ++ration.line_starts;
  if (node.kind == RegexNode::Kind::Anchor && node.anchor == Anchor::LineEnd) ++ration.line_ends;
  for (const RegexNode& child : node.children) count_anchors(child, ration);
}

}  // namespace

AnchorRation ration_of(const Pattern& pattern) {
  AnchorRation ration;
  for (const Piece& piece : pattern.pieces) {
    if (piece.kind == Piece::Kind::Regex) count_anchors(piece.regex->tree, ration);
  }
  return ration;
}

}  // namespace semantics::search
