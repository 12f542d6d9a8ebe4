#include "semantics/pattern.hpp"

#include <algorithm>

#include "semantics/bindings.hpp"

namespace semantics {
namespace {

bool any_regex(std::span<const Piece> pieces, bool Regex::* property) {
  return std::ranges::any_of(
      pieces, [&](const Piece& piece) { return piece.kind == Piece::Kind::Regex && piece.regex->*property; });
}

}  // namespace

bool Pattern::has_use() const { return std::ranges::any_of(pieces, &Piece::is_use); }
bool Pattern::has_definition() const { return std::ranges::any_of(pieces, &Piece::defines); }
bool Pattern::defines(VariableId variable) const {
  return std::ranges::any_of(pieces, [&](const Piece& piece) { return piece.defines && piece.variable == variable; });
}
bool Pattern::has_anchor() const { return any_regex(pieces, &Regex::has_anchor); }
bool Pattern::looks_behind() const { return any_regex(pieces, &Regex::looks_behind); }
bool Pattern::has_written_backreference() const { return any_regex(pieces, &Regex::has_backreference); }

bool Pattern::copies_anchor() const {
  return std::ranges::any_of(pieces, [&](const Piece& piece) {
    if (piece.kind == Piece::Kind::Regex)
      return piece.regex->counts_anchor || (piece.regex->has_backreference && has_anchor());
    if (piece.kind != Piece::Kind::Backreference) return false;
    const Regex* repeated = pieces[piece.definition].regex;
    return repeated != nullptr && repeated->has_anchor;
  });
}

bool Pattern::is_only_uses() const {
  return !pieces.empty() &&
         std::ranges::all_of(pieces, [](const Piece& piece) { return piece.is_use() && !piece.defines; });
}

bool Pattern::may_be_empty() const {
  return empty_line || std::ranges::all_of(pieces, [](const Piece& piece) {
           if (piece.kind == Piece::Kind::Literal) return piece.text.empty();
           return piece.regex == nullptr || piece.regex->may_be_empty;
         });
}

std::string Pattern::source() const {
  if (fixed) return std::string{pieces.front().text};
  std::string text;
  std::vector<std::size_t> group_of;
  std::size_t groups = 0;
  for (const Piece& piece : pieces) {
    group_of.push_back(piece.wrapped ? ++groups : 0);
    if (piece.wrapped) text += '(';
    if (piece.kind == Piece::Kind::Literal) text += escape_regex(piece.text);
    if (piece.kind == Piece::Kind::Backreference) text += "\\" + std::to_string(group_of[piece.definition]);
    if (piece.kind == Piece::Kind::Regex) {
      text += piece.regex->source;
      groups += piece.regex->groups;
    }
    if (piece.wrapped) text += ')';
  }
  return text;
}

std::vector<VariableId> variables_read(const Piece& piece) {
  if (piece.kind == Piece::Kind::StringUse) return {piece.variable};
  std::vector<VariableId> variables;
  if (piece.kind != Piece::Kind::NumericUse) return variables;
  for (const Term& term : piece.expression->postfix) {
    if (term.kind == Term::Kind::Variable && std::ranges::find(variables, term.variable) == variables.end()) {
      variables.push_back(term.variable);
    }
  }
  return variables;
}

bool feeds(const Pattern& writer, const Pattern& reader) {
  return writer.has_definition() && std::ranges::any_of(reader.pieces, [&](const Piece& use) {
           return std::ranges::any_of(variables_read(use),
                                      [&](VariableId variable) { return writer.defines(variable); });
         });
}

void bind_captures(const Pattern& pattern, const Match& match, std::string_view input, Bindings& bindings) {
  auto capture = match.captures.begin();
  for (const Piece& piece : pattern.pieces) {
    if (piece.defines) bindings.bind(piece.variable, piece.value_of(slice(input, *capture++)));
  }
}

}  // namespace semantics
