#include "semantics/search/anchor_budget.hpp"

namespace semantics::search {
namespace {

void count_anchors(const RegexNode& node, AnchorBudget& budget) {
  if (node.kind == RegexNode::Kind::Anchor && node.anchor == Anchor::LineStart) ++budget.line_starts;
  if (node.kind == RegexNode::Kind::Anchor && node.anchor == Anchor::LineEnd) ++budget.line_ends;
  for (const RegexNode& child : node.children) count_anchors(child, budget);
}

}  // namespace

AnchorBudget anchor_budget(const Pattern& pattern) {
  AnchorBudget budget;
  for (const Piece& piece : pattern.pieces) {
    if (piece.kind == Piece::Kind::Regex) count_anchors(piece.regex->tree, budget);
  }
  return budget;
}

}  // namespace semantics::search
