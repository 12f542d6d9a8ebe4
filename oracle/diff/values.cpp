#include "oracle/diff/values.hpp"

#include <algorithm>

namespace oracle::diff {
namespace {

using semantics::Piece;
using solver::Origin;

/// Subtracts by FileCheck's own arithmetic, since numbers have any width.
std::string difference(const std::string& left, const std::string& right) {
  using semantics::Term;
  const semantics::Expression expression{
      .postfix = {{.number = left}, {.number = right}, {.kind = Term::Kind::Subtract}}};
  const semantics::Variables none;
  std::vector<semantics::Fault> faults;
  return evaluate(expression, semantics::Bindings{none}, faults).value_or("0");
}

}  // namespace

Values::Values(solver::Workspace& workspace) : workspace_(workspace) {
  const solver::Model& model = workspace.model;
  for (const StepId id : model.steps.ids()) {
    const solver::Step& step = model.steps[id];
    // A label's two steps share their definitions.
    if (step.role == solver::Step::Role::Rematch && step.scan) {
      firsts_.add(firsts_[*step.scan]);
      continue;
    }
    firsts_.add(settled_.end_id());
    if (!step.has_pattern()) continue;
    for (const Piece& piece : model.directive_of(id).pattern.pieces) {
      if (!piece.defines) continue;
      settled_.add(std::nullopt);
      names_.add(model.file.variables()[piece.variable].name);
    }
  }
  last_readers_ = Table<DefinitionId, StepId>{settled_.size()};
  for (const StepId id : model.steps.ids()) {
    for (const solver::Use& use : model.steps[id].uses) {
      for (const Origin& origin : use.origins) {
        if (origin.kind == Origin::Kind::Capture) last_readers_[definition(origin)] = id;
      }
    }
  }
}

std::optional<std::string_view> Values::find(DefinitionId id, const TentativeValues& tentative) const {
  if (const auto own = std::ranges::find(tentative.own, id, &Binding::definition); own != tentative.own.end())
    return own->value;
  const auto earlier = std::ranges::lower_bound(tentative.earlier, id, {}, &Binding::definition);
  return earlier != tentative.earlier.end() && earlier->definition == id ? earlier->value : settled_[id];
}

std::optional<std::string> Values::text_of(const solver::Use& use, const TentativeValues& tentative) const {
  std::vector<std::string> values;
  for (const Origin& origin : use.origins) {
    const auto value = origin.kind == Origin::Kind::Capture ? find(definition(origin), tentative) : origin.constant;
    if (!value) return std::nullopt;
    values.emplace_back(*value);
  }
  std::vector<semantics::Fault> faults;
  return workspace_.text_of(use, values, faults);
}

Binding Values::capture(DefinitionId id, const Piece& piece, std::string_view text) {
  return {id, piece.expression != nullptr ? keep(piece.value_of(text)) : text};
}

std::optional<Binding> Values::infer(const solver::Use& use, std::string_view text, const TentativeValues& tentative) {
  const auto unknown = std::ranges::find_if(use.origins, [&](const Origin& each) {
    return each.kind == Origin::Kind::Capture && !find(definition(each), tentative);
  });
  if (unknown == use.origins.end()) return std::nullopt;
  const DefinitionId id = definition(*unknown);
  if (use.piece->expression == nullptr) return Binding{id, text};

  const auto text_with = [&](std::string_view value) {
    TentativeValues guess = tentative;
    guess.own.push_back({id, value});
    return text_of(use, guess);
  };
  // Nearly every expression is a variable plus a constant, and evaluating it for one value reveals the constant.
  const semantics::Format& format = use.piece->expression->format;
  const std::string probe = "1000000";
  const std::string value =
      difference(format.read(text), difference(format.read(text_with(probe).value_or("0")), probe));
  const semantics::Expression* defined = workspace_.model.definition_of(*unknown).expression;
  if (text_with(value) != text || !defined->format.write(value)) return std::nullopt;
  return Binding{id, keep(value)};
}

void Values::settle(std::span<const Binding> bindings) {
  for (const Binding& binding : bindings) {
    settled_[binding.definition] = binding.value;
    journal_.push_back(binding.definition);
  }
}

void Values::rewind(std::size_t count) {
  for (; journal_.size() > count; journal_.pop_back()) settled_[journal_.back()].reset();
}

WordPattern Values::pattern_of(const Row& row, const TentativeValues& tentative, bool fills_definitions) const {
  const solver::Model& model = workspace_.model;
  WordPattern words;
  words.has_single_values = are_single;
  for (const StepId step : row.steps) {
    const semantics::Directive& directive = model.directive_of(step);
    PieceTexts texts;
    std::vector<const semantics::Regex*> wildcards;
    std::size_t capture = 0;
    for (const Piece& piece : directive.pattern.pieces) {
      std::optional<std::string>& text = texts.emplace_back();
      wildcards.push_back(nullptr);
      const auto value = piece.defines ? find(definition(step, capture++), tentative) : std::nullopt;
      if (piece.is_use()) {
        const solver::Use& use = use_at(model.steps[step], piece);
        text = text_of(use, tentative);
        if (!text && !use.origins.empty() && use.origins.front().kind == Origin::Kind::Capture)
          wildcards.back() = model.definition_of(use.origins.front()).regex;
      } else if (value && fills_definitions) {
        text = piece.expression != nullptr ? piece.expression->format.write(std::string{*value}) : std::string{*value};
      }
    }
    words.add(directive, texts, wildcards);
  }
  return words;
}

std::size_t capture_index(const semantics::Pattern& pattern, const Piece& piece) {
  return static_cast<std::size_t>(std::ranges::count_if(pattern.pieces.data(), &piece, &Piece::defines));
}

const solver::Use& use_at(const solver::Step& step, const Piece& piece) {
  return *std::ranges::lower_bound(step.uses, &piece, {}, &solver::Use::piece);
}

}  // namespace oracle::diff
