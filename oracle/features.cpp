#include "oracle/features.hpp"

namespace oracle {
namespace {

using semantics::Kind;
using semantics::Piece;

bool varies(const Piece& piece) { return piece.kind == Piece::Kind::Regex && piece.regex->varies_in_length; }

void add_features(const semantics::Pattern& pattern, Features& features) {
  const Piece* before = nullptr;
  for (const Piece& piece : pattern.pieces) {
    const bool is_regex = piece.kind == Piece::Kind::Regex;
    if (piece.kind != Piece::Kind::Literal)
      features.insert(is_regex && !piece.defines ? Feature::Regex : Feature::Capture);
    if (is_regex && piece.regex->has_anchor) features.insert(Feature::Anchor);
    if (is_regex && piece.regex->alphabet['\n']) features.insert(Feature::Newline);
    if (before != nullptr && varies(*before) && varies(piece) && (before->defines || piece.defines))
      features.insert(Feature::Split);
    before = &piece;
  }
}

}  // namespace

Features features_of(const semantics::CheckFile& file) {
  Features features;
  for (const semantics::Directive& directive : file.directives) {
    switch (directive.kind) {
      case Kind::Next: features.insert(Feature::Next); break;
      case Kind::Same: features.insert(Feature::Same); break;
      case Kind::Empty: features.insert(Feature::Empty); continue;
      case Kind::Not: features.insert(directive.implicit ? Feature::ImplicitNot : Feature::Not); break;
      case Kind::Dag: features.insert(Feature::Dag); break;
      case Kind::Label: features.insert(Feature::Label); break;
      case Kind::Plain: break;
      case Kind::EndOfInput: continue;
    }
    if (directive.kind == Kind::Dag && directive.reads_own_definition()) features.insert(Feature::DagRedefine);
    add_features(directive.pattern, features);
  }
  return features;
}

}  // namespace oracle
