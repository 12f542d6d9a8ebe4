#include "checks/fix/strength.hpp"

#include <algorithm>

namespace checks::strength {
namespace {

using semantics::CheckFile;
using semantics::Directive;
using semantics::DirectiveId;
using semantics::Kind;
using semantics::Piece;

/// One past the last directive of the stage that holds `id`. A stage is a positive directive or a whole DAG group.
DirectiveId stage_end(const CheckFile& file, DirectiveId id) {
  while (file.directives[id].kind == Kind::Dag && file.directives[id + 1].kind == Kind::Dag) ++id;
  return id + 1;
}

DirectiveId stage_begin(const CheckFile& file, DirectiveId id) {
  while (file.directives[id].kind == Kind::Dag && id != DirectiveId{} && file.directives[id - 1].kind == Kind::Dag)
    id = id - 1;
  return id;
}

std::vector<DirectiveId> nots_after(const CheckFile& file, DirectiveId id) {
  std::vector<DirectiveId> nots;
  for (id = stage_end(file, id); id != file.directives.end_id() && file.directives[id].kind == Kind::Not; ++id)
    nots.push_back(id);
  return nots;
}

/// Whether a directive in this stage, in the next, or in the NOTs between has an anchor such as `^`. An anchor also
/// matches at the start of the search range, so moving the end of a match could change what it matches.
bool is_near_anchor(const CheckFile& file, DirectiveId id) {
  DirectiveId end = stage_end(file, id) + nots_after(file, id).size();
  if (end != file.directives.end_id()) end = stage_end(file, end);
  return std::ranges::any_of(ids_between(stage_begin(file, id), end), [&](DirectiveId each) {
    const semantics::Pattern& pattern = file.directives[each].pattern;
    return pattern.looks_behind() && (!file.options.match_full_lines || pattern.may_be_empty());
  });
}

bool ends_with_start_of(std::string_view left, std::string_view right) {
  for (std::size_t shared = 1; shared <= std::min(left.size(), right.size()); ++shared) {
    if (left.ends_with(right.substr(0, shared))) return true;
  }
  return false;
}

/// Whether a NOT could match across any part of `text`, when unknown text lies before it, after it, or both.
bool may_touch(const Directive& forbidding, std::string_view text, bool open_before, bool open_after) {
  if (text.empty()) return false;
  if (!forbidding.pattern.fixed) return true;
  const auto fold = [&](std::string_view bytes) {
    return forbidding.pattern.ignore_case ? semantics::lower_case(bytes) : std::string{bytes};
  };
  const std::string banned = fold(forbidding.pattern.pieces.front().text);
  const std::string added = fold(text);
  return added.find(banned) != std::string::npos || (open_before && ends_with_start_of(banned, added)) ||
         (open_after && ends_with_start_of(added, banned)) ||
         (open_before && open_after && banned.find(added) != std::string::npos);
}

bool reads_line(const Piece& piece) { return std::ranges::count(variables_read(piece), semantics::line_variable) > 0; }

bool defines_for(const Directive& writer, const Directive& other) {
  const auto is_redefined = [&](const Piece& piece) { return piece.defines && other.pattern.defines(piece.variable); };
  return feeds(writer.pattern, other.pattern) || std::ranges::any_of(writer.pattern.pieces, is_redefined);
}

}  // namespace

std::vector<DirectiveId> nots_before(const CheckFile& file, DirectiveId id) {
  std::vector<DirectiveId> nots;
  for (id = stage_begin(file, id); id != DirectiveId{} && file.directives[id - 1].kind == Kind::Not; id = id - 1)
    nots.push_back(id - 1);
  std::ranges::reverse(nots);
  return nots;
}

bool may_lengthen(const CheckFile& file, DirectiveId id, std::string_view before, std::string_view after) {
  const auto touches = [&](std::string_view text, bool is_before) {
    return [&file, text, is_before](DirectiveId each) {
      return may_touch(file.directives[each], text, is_before, !is_before);
    };
  };
  return !file.directives[id].pattern.has_anchor() && !is_near_anchor(file, id) &&
         std::ranges::none_of(nots_before(file, id), touches(before, true)) &&
         std::ranges::none_of(nots_after(file, id), touches(after, false));
}

bool may_anchor_start(const CheckFile& file, DirectiveId id) {
  // FileCheck matches a label twice, and with a `^` the second match can come before the first. That would shorten the
  // range of a NOT above the label, or change what the label captures.
  const Directive& directive = file.directives[id];
  return directive.kind != Kind::Label || (nots_before(file, id).empty() && !directive.pattern.has_definition());
}

bool may_repeat(const CheckFile& file, DirectiveId id) {
  const Directive& directive = file.directives[id];
  const std::vector<DirectiveId> nots = nots_before(file, id);
  if (directive.line_breaks_wanted() || directive.reads_own_definition() || is_near_anchor(file, id)) return false;
  if (directive.kind == Kind::Dag) {
    const DirectiveId next = stage_end(file, id);
    return nots.empty() && file.directives[next].kind != Kind::Not && !file.directives[next].line_breaks_wanted();
  }
  // A label's captures are bound before the block above it is checked, so a copy would give that block other values.
  if (directive.kind == Kind::Label && directive.pattern.has_definition()) return false;
  return std::ranges::none_of(nots, [&](DirectiveId each) {
    return !directive.pattern.fixed || may_touch(file.directives[each], directive.text, true, true);
  });
}

bool may_swap(const Directive& one, const Directive& other) {
  const auto is_tied_to_place = [](const Directive& each) {
    return each.pattern.looks_behind() || std::ranges::any_of(each.pattern.pieces, reads_line);
  };
  return !is_tied_to_place(one) && !is_tied_to_place(other) && !defines_for(one, other) && !defines_for(other, one);
}

}  // namespace checks::strength
