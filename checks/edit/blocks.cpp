#include "checks/edit/blocks.hpp"

#include <algorithm>

namespace checks {

using semantics::DirectiveId;
using semantics::Line;
using semantics::Span;

Blocks::Blocks(const Draft& draft, const semantics::Source& input, const semantics::Assignment& matches)
    : draft_(draft), input_(input), matches_(matches), is_tied_(1) {
  const semantics::CheckFile& file = draft.file();
  semantics::Table<semantics::VariableId, std::optional<std::size_t>> defined_in{file.variables().size()};
  for (const DirectiveId id : file.directives.ids()) {
    const semantics::Directive& directive = file.directives[id];
    const std::size_t block = labels_.size();
    for (const semantics::Piece& piece : directive.pattern.pieces) {
      for (const semantics::VariableId variable : variables_read(piece)) {
        const std::size_t home = defined_in[variable].value_or(block);
        if (home != block || variable == semantics::line_variable) is_tied_[home] = is_tied_[block] = true;
      }
    }
    for (const semantics::Piece& piece : directive.pattern.pieces) {
      if (piece.defines && directive.kind != semantics::Kind::Not) defined_in[piece.variable] = block;
    }
    if (directive.kind != semantics::Kind::Label) continue;
    labels_.push_back(id);
    const bool is_plain =
        !directive.pattern.has_definition() && matches[id].size() == 2 && matches[id].front() == matches[id].back();
    is_tied_.back() = is_tied_.back() || !is_plain;
    is_tied_.push_back(!is_plain);
  }
}

std::size_t Blocks::block_of(DirectiveId id) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(labels_, id) - labels_.begin());
}

std::optional<BlockPair> Blocks::cut_out(std::size_t block) const {
  if (is_tied_[block]) return std::nullopt;
  const semantics::Source& saved = draft_.saved();
  Span checks = semantics::whole(saved.text());
  Span output = semantics::whole(input_.text());
  if (block > 0) {
    checks.begin = saved.span_of(draft_.file().directives[labels_[block - 1]].line).begin;
    output.begin = matches_[labels_[block - 1]].front().span.begin;
  }
  if (block < labels_.size()) {
    checks.end = std::min(checks.end, saved.span_of(draft_.file().directives[labels_[block]].line).end + 1);
    output.end = matches_[labels_[block]].front().span.end;
  }
  semantics::Options options = draft_.file().options;
  options.allow_unused_prefixes = true;
  BlockPair pair{{{saved.name(), std::string{slice(saved.text(), checks)}}, options},
                 checks,
                 saved.line_of(checks.begin) - Line{1},
                 {input_.name(), std::string{slice(input_.text(), output)}},
                 output,
                 input_.line_of(output.begin) - Line{1}};
  return pair.draft.is_valid() ? std::optional{std::move(pair)} : std::nullopt;
}

}  // namespace checks
