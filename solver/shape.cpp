#include "solver/shape.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace solver {
namespace {

void describe_uses(std::string& shape, const Model& model, const std::vector<Use>& uses,
                   std::span<const DirectiveId> members) {
  for (const Use& use : uses) {
    for (const Origin& origin : use.origins) {
      fmt::format_to(std::back_inserter(shape), "<{} {}:{}", static_cast<int>(origin.kind), origin.constant.size(),
                     origin.constant);
      if (origin.kind != Origin::Kind::Capture) continue;
      const Step& definer = model.steps[origin.step];
      const semantics::Regex* regex = model.definition_of(origin).regex;
      const bool is_member = std::ranges::binary_search(members, definer.directive);
      fmt::format_to(std::back_inserter(shape), "{} {} {} {}",
                     is_member ? definer.directive - members.front() : semantics::npos, definer.index, origin.piece,
                     regex != nullptr ? regex->id : semantics::npos);
    }
  }
}

}  // namespace

std::optional<std::string> shape_of(const Model& model, std::span<const DirectiveId> directives) {
  constexpr std::size_t widest = 64;
  const auto& all = model.file.directives;
  if (directives.empty() || directives.back() - directives.front() > widest) return std::nullopt;
  // The neighbours decide whether a DAG group is whole, and whether a gap is known.
  const DirectiveId first = directives.front() - (directives.front() == DirectiveId{} ? 0 : 1);
  const DirectiveId end = std::min(directives.back() + 2, all.end_id());
  std::string shape;
  for (const DirectiveId id : ids_between(first, end)) {
    const semantics::Directive& directive = all[id];
    const bool is_member = std::ranges::binary_search(directives, id);
    if (is_member && (directive.kind == semantics::Kind::Label || directive.count > 1)) return std::nullopt;
    fmt::format_to(std::back_inserter(shape), "|{}{}", is_member ? '+' : '-', static_cast<int>(directive.kind));
    if (!is_member) continue;
    for (const semantics::Piece& piece : directive.pattern.pieces) {
      // The names of string variables make no difference.
      const bool is_named =
          piece.kind == semantics::Piece::Kind::StringUse || piece.kind == semantics::Piece::Kind::Backreference;
      const std::string_view text = is_named ? "" : piece.text;
      fmt::format_to(std::back_inserter(shape), "({} {} {} {} {}:{}", static_cast<int>(piece.kind), piece.defines,
                     piece.definition, piece.expression != nullptr ? piece.expression->format.spelling() : "",
                     text.size(), text);
    }
    const bool is_not = directive.kind == semantics::Kind::Not;
    const StageId stage = is_not ? model.gap_of(id).first : model.steps[model.steps_of[id].front()].stage;
    const StepId step = model.stages[stage].first;
    fmt::format_to(std::back_inserter(shape), "/{} {} {}", model.stages[stage].previous == StageId{},
                   model.steps[step].role == Step::Role::InputEnd, model.may_end_block(step));
    describe_uses(shape, model, is_not ? model.gap_of(id).second->uses : model.steps[model.steps_of[id].front()].uses,
                  directives);
  }
  return shape;
}

}  // namespace solver
