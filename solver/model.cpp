#include "solver/model.hpp"

#include <algorithm>

namespace solver {
namespace {

using semantics::Directive;
using semantics::Kind;
using semantics::Piece;
using semantics::VariableId;
using Role = Step::Role;

constexpr std::size_t most_steps = 3'000'000;

class Builder {
 public:
  Builder(const semantics::CheckFile& file, std::size_t input_size, const Restrictions& restrictions)
      : model_{.file = file, .steps_of = Table<DirectiveId, std::vector<StepId>>{file.directives.size()}},
        file_(file),
        input_size_(input_size),
        restrictions_(restrictions),
        origins_(file.variables().size()) {
    for (const VariableId variable : file.variables().ids()) {
      if (const std::string* value = file.defines().find(variable)) {
        bind({.kind = Origin::Kind::Constant, .variable = variable, .constant = *value});
      }
    }
  }

  Model build() && {
    open_stage();
    model_.steps.add({.role = Role::InputStart});
    ++model_.stages[tail_].end;
    for (DirectiveId first; first != file_.directives.end_id();) {
      DirectiveId last = first;
      while (last + 1 != file_.directives.end_id() && kind_of(last) != Kind::Label) ++last;
      add_block(first, last);
      first = last + 1;
    }
    return std::move(model_);
  }

 private:
  void add_block(DirectiveId first, DirectiveId last) {
    scan_.reset();
    if (first != DirectiveId{}) opening_label_ = first - 1;
    if (kind_of(last) == Kind::Label) {
      const StageId block_start = tail_;
      open_stage();
      scan_ = add_step(last, Role::Scan);
      tail_ = block_start;
    }
    if (first != DirectiveId{} && file_.options.enable_var_scope) clear_locals();

    for (const DirectiveId id : ids_between(first, last + 1)) {
      if (kind_of(id) == Kind::Not) {
        nots_.push_back(id);
      } else if (kind_of(id) == Kind::Dag) {
        if (id == first || kind_of(id - 1) != Kind::Dag) open_stage();
        add_step(id, Role::Match);
        if (kind_of(id + 1) != Kind::Dag) close_gap(tail_, nots_);
      } else {
        add_positive(id);
      }
    }
    if (scan_) tail_ = model_.steps[*scan_].stage;
  }

  void add_positive(DirectiveId id) {
    Role role = kind_of(id) == Kind::Label ? Role::Rematch : Role::Match;
    if (kind_of(id) == Kind::EndOfInput) role = Role::InputEnd;
    // If a COUNT has more rounds than the input has positions, some round matches the empty string without advancing.
    // An Assignment may omit repeats of such a round, so this many steps are enough.
    const std::size_t rounds = std::min<std::size_t>(file_.directives[id].count, input_size_ + 1);
    if (model_.steps.size() + rounds > most_steps) throw LimitReached("the checks ask for over 3,000,000 matches");
    const auto guard = std::ranges::find(restrictions_.guards, id, &std::pair<DirectiveId, DirectiveId>::first);
    const StageId first = model_.stages.end_id();
    for (std::size_t round = 0; round < rounds; ++round) {
      open_stage();
      add_step(id, role);
      if (guard == restrictions_.guards.end()) continue;
      std::vector<DirectiveId> extra{guard->second};
      close_gap(tail_, extra);
    }
    close_gap(first, nots_);
  }

  void open_stage() {
    tail_ = model_.stages.add({.first = model_.steps.end_id(), .end = model_.steps.end_id(), .previous = tail_});
  }

  StepId add_step(DirectiveId id, Role role) {
    const StepId step = model_.steps.add({.role = role,
                                          .directive = id,
                                          .index = model_.steps_of[id].size(),
                                          .stage = tail_,
                                          .scan = scan_,
                                          .opening_label = opening_label_,
                                          .uses = uses_of(id)});
    model_.steps_of[id].push_back(step);
    ++model_.stages[tail_].end;
    const auto pieces = file_.directives[id].pattern.pieces;
    for (std::size_t piece = 0, capture = 0; piece < pieces.size(); ++piece) {
      if (pieces[piece].defines) bind({Origin::Kind::Capture, pieces[piece].variable, {}, step, piece, capture++});
    }
    return step;
  }

  /// Moves `nots` to the gap before `stage`. Their uses read the definitions made up to the newest step.
  void close_gap(StageId stage, std::vector<DirectiveId>& nots) {
    if (nots.empty()) return;
    for (const DirectiveId id : nots) model_.stages[stage].nots.push_back({id, uses_of(id)});
    std::vector<StageId>& closes = model_.steps[model_.steps.end_id() - 1].closes;
    if (closes.empty() || closes.back() != stage) closes.push_back(stage);
    nots.clear();
  }

  std::vector<Use> uses_of(DirectiveId id) {
    const Directive& directive = file_.directives[id];
    if (directive.sets_line()) {
      bind({Origin::Kind::Constant, semantics::line_variable, std::to_string(directive.line.value())});
    }
    std::vector<Use> uses;
    for (const Piece& piece : directive.pattern.pieces) {
      if (!piece.is_use()) continue;
      Use& use = uses.emplace_back(Use{&piece, {}});
      for (const VariableId variable : variables_read(piece)) use.origins.push_back(origins_[variable]);
    }
    return uses;
  }

  void bind(Origin origin) {
    const VariableId variable = origin.variable;
    if (origins_[variable].kind == Origin::Kind::Undefined && file_.variables()[variable].is_local()) {
      bound_locals_.push_back(variable);
    }
    origins_[variable] = std::move(origin);
  }

  void clear_locals() {
    for (const VariableId variable : bound_locals_) origins_[variable] = {};
    bound_locals_.clear();
  }

  [[nodiscard]] Kind kind_of(DirectiveId id) const { return file_.directives[id].kind; }

  Model model_;
  const semantics::CheckFile& file_;
  std::size_t input_size_;
  const Restrictions& restrictions_;
  Table<VariableId, Origin> origins_;
  std::vector<VariableId> bound_locals_;
  StageId tail_;
  std::optional<StepId> scan_;
  std::optional<DirectiveId> opening_label_;
  std::vector<DirectiveId> nots_;
};

}  // namespace

std::optional<std::size_t> Model::line_rule(StageId stage) const {
  const StepId step = stages[stage].first;
  return steps[step].has_pattern() ? directive_of(step).line_breaks_wanted() : std::nullopt;
}

std::pair<StageId, const NotCheck*> Model::gap_of(DirectiveId not_directive) const {
  DirectiveId next = not_directive;
  while (file.directives[next].kind == Kind::Not) ++next;
  const StageId stage = steps[steps_of[next][file.directives[next].kind == Kind::Label ? 1 : 0]].stage;
  return {stage, &*std::ranges::find(stages[stage].nots, not_directive, &NotCheck::directive)};
}

bool Model::may_end_block(StepId step) const {
  const std::optional<StepId>& scan = steps[step].scan;
  return scan && (steps[step].role == Role::Rematch || directive_of(*scan).pattern.may_be_empty());
}

Model build_model(const semantics::CheckFile& file, std::size_t input_size, const Restrictions& restrictions) {
  return Builder{file, input_size, restrictions}.build();
}

semantics::Assignment assignment_of(const Model& model, const Placements& placements) {
  semantics::Assignment assignment{model.file.directives.size()};
  for (const StepId step : model.steps.ids()) {
    const std::optional<Match>& match = placements[step];
    if (model.steps[step].has_pattern() && match) assignment[model.steps[step].directive].push_back(*match);
  }
  return assignment;
}

}  // namespace solver
