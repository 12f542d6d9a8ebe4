#include "oracle/diff/forbidden.hpp"

#include <algorithm>

namespace oracle::diff {
namespace {

/// One stage of a section, and the text that its rows are paired with in order.
struct PlacedStage {
  solver::StageId stage;
  std::optional<Span> span;
  bool is_gone = false;
};

std::vector<PlacedStage> stages_of(const Pairer& pairer, const Alignment& alignment, const Section& section) {
  std::vector<PlacedStage> stages;
  for (const RowId id : section.rows()) {
    const AlignedRow& aligned = alignment.rows[id];
    const GoneFunction* gone = alignment.outline.gone_function_of(id);
    for (std::size_t part = 0; part < pairer.rows[id].steps.size(); ++part) {
      const solver::StageId stage = pairer.model.steps[pairer.rows[id].steps[part]].stage;
      if (stages.empty() || stages.back().stage != stage)
        stages.push_back({stage, {}, gone != nullptr && gone->first != id});
      std::optional<Span>& span = stages.back().span;
      if (aligned.is_in_order()) span = aligned.spans[part].hull(span.value_or(aligned.spans[part]));
    }
  }
  return stages;
}

}  // namespace

std::vector<ForbiddenText> find_forbidden(Pairer& pairer, const solver::NotCheck& not_check, Span gap) {
  std::vector<std::string> texts;
  for (const solver::Use& use : not_check.uses) {
    if (auto text = pairer.values.text_of(use)) texts.push_back(std::move(*text));
  }
  if (texts.size() != not_check.uses.size()) return {};
  const std::vector<semantics::Operand> operands{texts.begin(), texts.end()};
  std::vector<ForbiddenText> found;
  for (Span rest = gap; rest.begin <= rest.end;) {
    const Match* match =
        pairer.workspace.matcher.first(pairer.model.file.directives[not_check.directive].pattern, operands, rest);
    if (match == nullptr) break;
    found.push_back({not_check.directive, match->span});
    rest.begin =
        match->span.empty() ? pairer.input.span_of(pairer.input.line_of(match->span.end)).end + 1 : match->span.end;
  }
  return found;
}

std::vector<ForbiddenText> find_forbidden(Pairer& pairer, const Alignment& alignment) {
  std::vector<ForbiddenText> found;
  const solver::Model& model = pairer.model;
  for (const Section& section : std::span{alignment.outline.sections}.first(alignment.sections_aligned)) {
    std::vector<PlacedStage> stages = stages_of(pairer, alignment, section);
    // The NOTs at the end of a section belong to the stage after it: the next heading, or the end of the input.
    const StepId closing =
        section.end != pairer.rows.end_id() ? pairer.rows[section.end].steps.front() : model.steps.end_id() - 1;
    if (section.end != pairer.rows.end_id() || model.steps[closing].role == solver::Step::Role::InputEnd) {
      const bool ends_gone =
          section.first != section.end && alignment.outline.gone_function_of(section.end - 1) != nullptr;
      stages.push_back({model.steps[closing].stage, Span{section.text_end, section.text_end}, ends_gone});
    }
    Offset begin;
    for (auto stage = stages.begin(); stage != stages.end(); ++stage) {
      const bool is_heading = section.has_heading && stage == stages.begin();
      if (!is_heading && !stage->is_gone && !model.stages[stage->stage].nots.empty()) {
        const auto next =
            std::find_if(stage, stages.end(), [](const PlacedStage& each) { return each.span.has_value(); });
        Offset end = next != stages.end() ? next->span->begin : section.text_end;
        const outputs::FunctionExtent* function = pairer.functions.holding(begin);
        if (next != stage && function != nullptr) end = std::min(end, function->text.end);
        for (const solver::NotCheck& not_check : model.stages[stage->stage].nots)
          std::ranges::copy(find_forbidden(pairer, not_check, {begin, end}), std::back_inserter(found));
      }
      if (stage->span) begin = stage->span->end;
    }
  }
  std::ranges::stable_sort(found, {}, &ForbiddenText::span);
  return found;
}

}  // namespace oracle::diff
