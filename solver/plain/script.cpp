#include "solver/plain/script.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "semantics/printable.hpp"
#include "semantics/quotation.hpp"
#include "semantics/verifier/verifier.hpp"
#include "solver/plain/clauses.hpp"

namespace solver::plain {
namespace {

using clauses::Extent;
using semantics::Contexts;
using semantics::Rule;
using Role = Step::Role;

/// A term takes Z3 about as long as listing this many matches takes us.
constexpr std::size_t cost_of_term = 20;

/// The steps of one stage that are not relaxed.
struct PosedStage {
  StageId stage;
  std::vector<StepId> steps;
  bool is_whole = false;
  std::size_t previous = 0;                 ///< The nearest posed stage before it in the input.
  bool is_direct = false;                   ///< Nothing is relaxed between the two, so the gap between them is known.
  std::optional<std::size_t> breaks_after;  ///< The line rule of the stage after it, if that has one.
  Extent extent;
};

class ScriptWriter {
 public:
  ScriptWriter(Workspace& workspace, const Request& request)
      : workspace_(workspace), model_(workspace.model), request_(request), budget_(request.budget) {}

  Script write() && {
    pose_stages();
    for (const PosedStage& stage : stages_) note_reads(stage);
    for (std::size_t index = 1; index < stages_.size(); ++index) {
      workspace_.check_clock();
      PosedStage& stage = stages_[index];
      for (const StepId step : stage.steps) {
        if (model_.steps[step].has_pattern()) write_step(stage, step);
      }
      write_edges(stage);
      write_order_and_line(stage);
      write_dag(stage);
      write_label(stage);
    }
    write_nots();
    return std::move(script_);
  }

 private:
  [[nodiscard]] bool is_posed(DirectiveId id) const { return std::ranges::binary_search(request_.directives, id); }
  [[nodiscard]] bool is_posed(StepId id) const { return is_posed(model_.steps[id].directive); }
  [[nodiscard]] bool has_gap(const PosedStage& stage) const { return stage.is_direct && stage.is_whole; }

  void pose_stages() {
    std::vector<StepId> steps;
    for (const DirectiveId id : request_.directives) std::ranges::copy(model_.steps_of[id], std::back_inserter(steps));
    std::ranges::sort(steps);
    spend(budget_, steps.size());
    const StepId last = model_.steps.end_id() - 1;
    if (model_.steps[last].role == Role::InputEnd && (steps.empty() || steps.back() != last)) steps.push_back(last);
    stages_.push_back({.is_whole = true, .extent = Extent::at(0)});
    // A label's scan comes before its block among the steps, but after it in the input.
    std::size_t tail = 0;
    std::optional<std::size_t> scan;
    for (const StepId id : steps) {
      const Step& step = model_.steps[id];
      if (stages_.back().stage != step.stage) {
        if (scan && step.scan != stages_[*scan].steps.front()) tail = *std::exchange(scan, std::nullopt);
        const bool is_direct = stages_[tail].is_whole && stages_[tail].stage == model_.stages[step.stage].previous;
        if (is_direct && model_.line_rule(step.stage)) stages_[tail].breaks_after = model_.line_rule(step.stage);
        stages_.push_back({.stage = step.stage, .previous = tail, .is_direct = is_direct});
        (step.role == Role::Scan ? scan.emplace() : tail) = stages_.size() - 1;
      }
      stages_.back().steps.push_back(id);
      stages_.back().is_whole = stages_.back().steps.size() == model_.stages[step.stage].steps().size();
    }
  }

  void note_reads(const PosedStage& stage) {
    const auto note = [&](const std::vector<Use>& uses) {
      for (const Use& use : uses) {
        for (const Origin& origin : use.origins) {
          if (origin.kind == Origin::Kind::Capture) captured_[{origin.step, origin.piece}];
        }
      }
    };
    for (const StepId step : stage.steps) note(model_.steps[step].uses);
    for (const NotCheck& not_check : model_.stages[stage.stage].nots) {
      if (is_posed(not_check.directive)) note(not_check.uses);
    }
  }

  /// The `match` rule, and with a step for each round, the `count` rule.
  void write_step(const PosedStage& stage, StepId id) {
    const Step& step = model_.steps[id];
    const semantics::Pattern& pattern = model_.directive_of(id).pattern;
    StepUnknowns& own = script_.steps.emplace_back(StepUnknowns{.step = id, .name = name_of(id)});
    comment(title_of(step.directive) + (step.role == Role::Scan ? ", as the scan that ends the block above it" : ""));
    declare(own.name + ".begin");
    declare(own.name + ".end");
    if (stage.breaks_after) declare_line_ends(own.name);
    if (request_.first_begins && !is_label(own.step) &&
        std::ranges::count_if(script_.steps, [&](const StepUnknowns& each) { return !is_label(each.step); }) == 1)
      script_.text += fmt::format("(assert {})\n", within(own.name + ".begin", *request_.first_begins));
    const std::string unlisted = write_unlisted(own, step);
    const bool has_values = write_uses(own, step.directive, step.uses, unlisted);
    const std::size_t first_capture = own.tracked.size();
    for (std::size_t piece = 0; piece < pattern.pieces.size(); ++piece) {
      // The label rule asks in which contexts one split of the captures matches.
      const bool matters = captured_.contains({id, piece}) || (step.role == Role::Rematch && pattern.has_anchor());
      if (!pattern.pieces[piece].defines || !matters) continue;
      own.tracked.push_back(piece);
      own.texts.push_back(declare(
          fmt::format("{}.capture{}", own.name, own.tracked.size() - first_capture),
          "the text that " + std::string{model_.file.variables()[pattern.pieces[piece].variable].name} + " captures"));
      captured_[{id, piece}].unknown = own.texts.back();
    }
    Terms ways;
    if (!unlisted.empty()) ways.push_back(fmt::format("(and {} (<= {}.begin {}.end))", unlisted, own.name, own.name));
    for (const MatchSet& set :
         has_values ? list_matches(workspace_, query_for(own), script_.texts, budget_) : std::vector<MatchSet>{}) {
      for (std::size_t at = first_capture; at < own.tracked.size(); ++at)
        captured_[{id, own.tracked[at]}].texts.insert(set.texts[at]);
      ways.push_back(term_for(stage, own, set));
    }
    if (has_values)
      assert_any(Rule::Match, step.directive, ways.empty() ? "It matches nowhere." : "It takes one of its matches.",
                 ways);
  }

  [[nodiscard]] Query query_for(const StepUnknowns& own) const {
    Query query{model_.directive_of(own.step).pattern, own.operands, own.tracked, semantics::whole(workspace_.input),
                workspace_.input_end()};
    const std::optional<Match> confined =
        request_.confined_to != nullptr ? (*request_.confined_to)[own.step] : std::nullopt;
    if (confined) query.window = confined->span;
    if (request_.window && !is_label(own.step)) query.window.begin = request_.window->first;
    query.last_begin = request_.window && !is_label(own.step) ? request_.window->last : query.window.end;
    // The match of an EMPTY lies after the LF that its pattern takes.
    if (query.pattern.empty_line && query.window.begin != Offset{}) query.window.begin = query.window.begin - 1;
    return query;
  }

  [[nodiscard]] bool is_label(StepId id) const { return model_.steps[id].role != Role::Match; }

  /// With a window, a step's match may be missing from its list: if it begins outside the window, or if it reads a
  /// value from such a match. Returns the name of that condition.
  std::string write_unlisted(const StepUnknowns& own, const Step& step) {
    if (!request_.window || is_label(own.step)) return "";
    Terms reasons = unlisted_origins(step.uses);
    reasons.push_back(fmt::format("(not {})", within(own.name + ".begin", *request_.window)));
    script_.text +=
        fmt::format("(declare-const {0}.unlisted Bool)(assert (= {0}.unlisted {1}))\n", own.name, any_of(reasons));
    return own.name + ".unlisted";
  }

  [[nodiscard]] Terms unlisted_origins(const std::vector<Use>& uses) const {
    Terms reasons;
    for (const Use& use : uses) {
      for (const Origin& origin : use.origins) {
        if (request_.window && origin.kind == Origin::Kind::Capture && is_posed(origin.step) && !is_label(origin.step))
          reasons.push_back(name_of(origin.step) + ".unlisted");
      }
    }
    return reasons;
  }

  /// The `value` rule (Definition 12.4.5). Sets what each use may match, and returns false if one can have no text.
  bool write_uses(StepUnknowns& own, DirectiveId directive, const std::vector<Use>& uses, const std::string& unlisted) {
    const semantics::Pattern& pattern = model_.file.directives[directive].pattern;
    for (const Use& use : uses) {
      const auto reads = [&](Origin::Kind kind) { return std::ranges::count(use.origins, kind, &Origin::kind) > 0; };
      if (!reads(Origin::Kind::Undefined) && reads_relaxed(use)) {
        own.operands.push_back(workspace_.wildcard_of(use));
        continue;
      }
      semantics::Choices& choices = own.choices.emplace_back();
      const std::string unknown = fmt::format("{}.use{}", own.name, own.operands.size() + 1);
      Terms ways = reads(Origin::Kind::Undefined) ? Terms{} : evaluations(use, unknown, pattern, choices);
      if (!reads(Origin::Kind::Capture) || reads(Origin::Kind::Undefined)) {
        if (ways.empty()) assert_any(Rule::Value, directive, quotation(use.piece->text) + " has no value.", {});
        if (ways.empty()) return false;
      } else {
        own.tracked.push_back(static_cast<std::size_t>(use.piece - pattern.pieces.data()));
        own.texts.push_back(declare(unknown, "the text that stands for " + quotation(use.piece->text)));
        if (use.piece->expression == nullptr)
          ways = {fmt::format("(= {} {})", unknown,
                              captured_.at({use.origins.front().step, use.origins.front().piece}).unknown)};
        if (!unlisted.empty()) ways.push_back(unlisted);
        assert_any(Rule::Value, directive, "That text follows from what was captured.", ways);
      }
      std::erase_if(choices, [&](const std::string& text) { return !use.piece->accepts(text); });
      std::ranges::sort(choices);
      choices.erase(std::ranges::unique(choices).begin(), choices.end());
      own.operands.push_back(choices.size() == 1 ? semantics::Operand{std::string_view{choices.front()}} : &choices);
    }
    return true;
  }

  [[nodiscard]] bool reads_relaxed(const Use& use) const {
    return std::ranges::any_of(use.origins, [&](const Origin& origin) {
      return origin.kind == Origin::Kind::Capture && !is_posed(origin.step);
    });
  }

  /// Evaluates a use for each combination of the texts that its variables can capture. Adds the results to `choices`,
  /// and returns a term for each.
  Terms evaluations(const Use& use, const std::string& unknown, const semantics::Pattern& pattern,
                    semantics::Choices& choices) {
    std::vector<std::pair<Terms, std::vector<std::string>>> combinations(1);
    for (const Origin& origin : use.origins) {
      if (origin.kind != Origin::Kind::Capture) {
        for (auto& [terms, values] : combinations) values.push_back(origin.constant);
        continue;
      }
      const Captured& captured = captured_.at({origin.step, origin.piece});
      spend(budget_, combinations.size() * captured.texts.size());
      for (const auto& shorter : std::exchange(combinations, {})) {
        for (const std::size_t text : captured.texts) {
          auto& [terms, values] = combinations.emplace_back(shorter);
          if (use.piece->expression != nullptr) terms.push_back(is(captured.unknown, text));
          values.push_back(model_.definition_of(origin).value_of(script_.texts[text]));
        }
      }
    }
    Terms ways;
    for (auto& [terms, values] : combinations) {
      std::vector<semantics::Fault> faults;
      const std::optional<std::string> text = workspace_.text_of(use, values, faults);
      if (!text) continue;
      terms.push_back(is(unknown, script_.texts.number_of(recorded_text(pattern, *text))));
      ways.push_back(all_of(terms));
      choices.push_back(recorded_text(pattern, *text));
    }
    return ways;
  }

  std::string term_for(const PosedStage& stage, const StepUnknowns& own, const MatchSet& set) {
    const Step& step = model_.steps[own.step];
    Terms terms{within(own.name + ".begin", set.begins), within(own.name + ".end", set.ends)};
    add_texts(terms, own, set);
    if (stage.breaks_after) add_line_ends(terms, Extent::named(own.name), set.ends.first, *stage.breaks_after);
    if (set.contexts != Contexts::all()) {
      terms.push_back(in_contexts(set.contexts, range_start(stage, own), range_end(own)));
    } else if (step.role == Role::Rematch && step.scan && model_.directive_of(own.step).pattern.has_anchor()) {
      terms.push_back(fmt::format("(<= {}.begin {}.begin)", name_of(*step.scan), own.name));
    }
    return all_of(terms) + quotation(set);
  }

  /// Z3's time goes into its bounds, so each line end gets only the one that the clause on lines can run into.
  void add_line_ends(Terms& terms, const Extent& match, Offset end, std::size_t breaks) const {
    const std::size_t line_end = workspace_.allowed_starts(end, 0).last.value();
    terms.push_back(fmt::format(FMT_COMPILE("({} {} {})"), breaks == 0 ? "<=" : ">=", match.line_end, line_end));
    if (breaks == 1)
      terms.push_back(
          fmt::format(FMT_COMPILE("(<= {} {})"), match.next_line_end, workspace_.allowed_starts(end, 1).last.value()));
  }

  void add_texts(Terms& terms, const StepUnknowns& own, const MatchSet& set) const {
    for (std::size_t at = 0; at < set.texts.size(); ++at) terms.push_back(is(own.texts[at], set.texts[at]));
  }

  /// An anchor also holds at the start of the search range. A DAG's search may start again where an earlier member
  /// ends.
  [[nodiscard]] EdgeTerms range_start(const PosedStage& stage, const StepUnknowns& own) const {
    const auto earlier = stage.steps | std::views::take_while([&](StepId each) { return each != own.step; });
    const auto posed_before = static_cast<std::size_t>(std::ranges::distance(earlier));
    const bool lacks_sibling = posed_before != own.step - model_.stages[stage.stage].first;
    if (!stage.is_direct || (lacks_sibling && workspace_.dags_may_restart())) return {"true", "true"};
    const EdgeTerms after_previous = edge_where(own.name + ".begin", stages_[stage.previous].extent.end);
    Terms starts{after_previous.at_edge};
    for (const StepId sibling : earlier) {
      if (workspace_.dags_may_restart())
        starts.push_back(edge_where(own.name + ".begin", name_of(sibling) + ".end").at_edge);
    }
    return {any_of(starts), after_previous.elsewhere};
  }

  [[nodiscard]] EdgeTerms range_end(const StepUnknowns& own) const {
    const std::optional<StepId>& scan = model_.steps[own.step].scan;
    if (!scan || !model_.may_end_block(own.step)) return {"false", "true"};
    return is_posed(*scan) ? edge_where(own.name + ".end", name_of(*scan) + ".end") : EdgeTerms{"true", "true"};
  }

  [[nodiscard]] std::vector<Extent> members_of(const PosedStage& stage) const {
    std::vector<Extent> members;
    members.reserve(stage.steps.size());
    for (const StepId step : stage.steps) members.push_back(Extent::named(name_of(step)));
    return members;
  }

  void write_edges(PosedStage& stage) {
    if (!model_.steps[stage.steps.front()].has_pattern()) {
      stage.extent = Extent::at(workspace_.input.size());
      return;
    }
    const std::string name = name_of(stage.steps.front()) + (stage.steps.size() > 1 ? ".group" : "");
    stage.extent = Extent::named(name);
    if (stage.steps.size() == 1) return;
    comment("The group runs from the first begin of its members to the last end.");
    declare(stage.extent.begin);
    declare(stage.extent.end);
    if (stage.breaks_after) declare_line_ends(name);
    script_.text +=
        fmt::format("(assert {})\n", clauses::covers(stage.extent, members_of(stage), stage.breaks_after.has_value()));
  }

  void write_order_and_line(const PosedStage& stage) {
    const StepId first = stage.steps.front();
    if (!model_.steps[first].has_pattern()) return;
    const DirectiveId directive = model_.steps[first].directive;
    const Extent& before = stages_[stage.previous].extent;
    assert_any(Rule::Order, directive, "It begins after what precedes it ends.",
               {clauses::in_order(before, stage.extent, model_.directive_of(first).pattern.empty_line)});
    const auto breaks = has_gap(stage) ? model_.line_rule(stage.stage) : std::nullopt;
    if (breaks == 0)
      assert_any(Rule::Line, directive, "It begins on that line.", {clauses::on_same_line(before, stage.extent)});
    if (breaks == 1)
      assert_any(Rule::Line, directive, "It begins on the next line.", {clauses::on_next_line(before, stage.extent)});
  }

  void write_dag(const PosedStage& stage) {
    if (stage.steps.size() == 1 || model_.file.options.allow_dag_overlap) return;
    const std::vector<Extent> members = members_of(stage);
    for (std::size_t at = 1; at < members.size(); ++at) {
      spend(budget_, at * cost_of_term);
      const DirectiveId directive = model_.steps[stage.steps[at]].directive;
      assert_any(Rule::Dag, directive, title_of(directive) + " overlaps no earlier member of its group.",
                 {clauses::overlaps_none(members[at], std::span{members}.first(at))});
    }
  }

  void write_label(const PosedStage& stage) {
    const Step& step = model_.steps[stage.steps.front()];
    if (step.role != Role::Rematch || !step.scan) return;
    const std::string scan = name_of(*step.scan);
    Terms inside{fmt::format("(<= {} {}.end)", stage.extent.end, scan)};
    // Of a label with anchors, only some matches are bound in this way, and `term_for` has said which.
    if (!model_.directive_of(*step.scan).pattern.has_anchor())
      inside.push_back(fmt::format("(<= {}.begin {})", scan, stage.extent.begin));
    assert_any(Rule::Label, step.directive, "This second match lies inside the scan.", {all_of(inside)});
  }

  /// A NOT that reads a relaxed variable, or whose gap is not known, forbids nothing.
  void write_nots() {
    for (const DirectiveId id : request_.directives) {
      if (model_.file.directives[id].kind != semantics::Kind::Not) continue;
      const auto [stage_id, not_check] = model_.gap_of(id);
      const auto stage = std::ranges::lower_bound(stages_, stage_id, {}, &PosedStage::stage);
      const auto is_loose = [&](const Use& use) { return reads_relaxed(use) && !has_undefined(use); };
      const bool applies = stage != stages_.end() && stage->stage == stage_id && has_gap(*stage) &&
                           std::ranges::none_of(not_check->uses, is_loose);
      // One that can never be evaluated fails wherever its gap is.
      std::vector<Use> uses = not_check->uses;
      std::erase_if(uses, [&](const Use& use) {
        return !applies && !has_undefined(use) &&
               std::ranges::count(use.origins, Origin::Kind::Capture, &Origin::kind) > 0;
      });
      StepUnknowns own{.name = fmt::format("not{}", id.value())};
      comment(title_of(id));
      const Terms unlisted = unlisted_origins(uses);
      if (write_uses(own, id, uses, unlisted.empty() ? "" : any_of(unlisted)) && applies)
        write_not(id, own, stages_[stage->previous].extent, stage->extent);
    }
  }

  static bool has_undefined(const Use& use) {
    return std::ranges::count(use.origins, Origin::Kind::Undefined, &Origin::kind) > 0;
  }

  void write_not(DirectiveId id, const StepUnknowns& own, const Extent& before, const Extent& after) {
    const OffsetRange window = request_.window.value_or(OffsetRange{Offset{}, workspace_.input_end()});
    const Query query{model_.file.directives[id].pattern,
                      own.operands,
                      own.tracked,
                      {window.first, workspace_.input_end()},
                      window.last};
    Terms inside;
    for (const MatchSet& set : list_matches(workspace_, query, script_.texts, budget_)) {
      const Extent shortest{std::to_string(set.begins.last.value()), std::to_string(set.ends.first.value())};
      Terms terms{clauses::lies_in_gap(shortest, before, after)};
      add_texts(terms, own, set);
      if (set.contexts != Contexts::all())
        terms.push_back(
            in_contexts(set.contexts, edge_where(before.end, shortest.begin), edge_where(after.begin, shortest.end)));
      inside.push_back(all_of(terms) + quotation(set));
    }
    spend(budget_, inside.size() * cost_of_term);
    assert_any(Rule::Not, id, "None of its matches lies inside its gap.", {"(not " + on_lines(inside) + ")"});
  }

  /// An equation reads better, but Z3 is four times as quick with two bounds.
  [[nodiscard]] std::string within(const std::string& unknown, std::size_t least, std::size_t most) const {
    if (least == most && request_.annotated != nullptr) return fmt::format("(= {} {})", unknown, least);
    return fmt::format(FMT_COMPILE("(<= {} {} {})"), least, unknown, most);
  }
  [[nodiscard]] std::string within(const std::string& unknown, OffsetRange range) const {
    return within(unknown, range.first.value(), range.last.value());
  }
  [[nodiscard]] std::string is(const std::string& unknown, std::size_t number) const {
    return within(unknown, number, number);
  }

  void assert_any(Rule rule, DirectiveId directive, const std::string& says, const Terms& ways) {
    spend(budget_, ways.size() * cost_of_term);
    if (request_.annotated == nullptr) {
      script_.text.append("(assert ").append(any_of(ways)).append(")\n");
      return;
    }
    std::string name = fmt::format("{}@{}", semantics::name_of(rule), model_.file.directives[directive].line.value());
    if (const std::size_t uses = ++names_used_[name]; uses > 1) name += "." + std::to_string(uses);
    script_.text += fmt::format("; {}\n(assert (! {} :named {}))\n", says, on_lines(ways), name);
  }

  std::string declare(const std::string& name, const std::string& meaning = {}) {
    script_.text += fmt::format("(declare-const {} Int){}\n", name,
                                request_.annotated == nullptr || meaning.empty() ? "" : " ; " + meaning);
    return name;
  }

  void declare_line_ends(const std::string& name) {
    declare(name + ".eol", "where the line that it ends on ends");
    declare(name + ".next_eol", "where the line after that ends");
  }

  void comment(const std::string& words) {
    if (request_.annotated != nullptr) script_.text += "\n; " + words + "\n";
  }

  [[nodiscard]] std::string quotation(const MatchSet& set) const {
    if (request_.annotated == nullptr) return "";
    std::string text = fmt::format(" ; input line {}: {}", request_.annotated->line_of(set.begins.first).value(),
                                   quotation(slice(workspace_.input, Span{set.begins.first, set.ends.last})));
    for (const std::size_t number : set.texts)
      text += fmt::format(", text {} is {}", number, quotation(script_.texts[number]));
    return text;
  }

  static std::string quotation(std::string_view text) { return semantics::printable(semantics::quotation(text, '"')); }

  [[nodiscard]] std::string name_of(StepId id) const {
    const Step& step = model_.steps[id];
    const semantics::Directive& directive = model_.directive_of(id);
    // Without line numbers, conflicts of one form have the very same script.
    if (request_.annotated == nullptr)
      return fmt::format("d{}.{}",
                         std::ranges::lower_bound(request_.directives, step.directive) - request_.directives.begin(),
                         step.index);
    std::string name = "line" + std::to_string(directive.line.value());
    // A lone CR can put two directives on one line.
    if (semantics::contains(model_.file.source().text_of(directive.line), "\r"))
      name += "_" + std::to_string(step.directive.value());
    if (step.role == Role::Scan) name += ".scan";
    return directive.count > 1 ? fmt::format("{}.round{}", name, step.index + 1) : name;
  }

  [[nodiscard]] std::string title_of(DirectiveId id) const {
    if (request_.annotated == nullptr) return "";
    const semantics::Directive& directive = model_.file.directives[id];
    const std::string place = directive.implicit ? "" : fmt::format("Line {}, ", directive.line.value());
    return fmt::format("{}{} {}", place, directive.name(), quotation(directive.text));
  }

  /// A capture that some use reads: its unknown, and the texts that it has in the matches listed.
  struct Captured {
    std::string unknown;
    std::set<std::size_t> texts;
  };

  Workspace& workspace_;
  const Model& model_;
  const Request& request_;
  std::size_t budget_;
  std::vector<PosedStage> stages_;  ///< The first stands for the start of the input.
  std::map<std::pair<StepId, std::size_t>, Captured> captured_;
  std::map<std::string, std::size_t> names_used_;
  Script script_;
};

}  // namespace

Script write_script(Workspace& workspace, const Request& request) { return ScriptWriter{workspace, request}.write(); }

}  // namespace solver::plain
