#include "oracle/diff/probe.hpp"

#include <algorithm>
#include <tuple>

#include "oracle/diff/bounds.hpp"
#include "outputs/words.hpp"

namespace oracle::diff {
namespace {

using semantics::Contexts;
using semantics::Piece;
using solver::Origin;

/// For one step on one line.
constexpr std::size_t most_fits = 4;
constexpr std::size_t most_ways_seen = 400;
constexpr std::size_t most_uses_overruled = 12;

struct SeenEnough {};

/// Lower for values that look like one name.
std::size_t strangeness(std::string_view input, Span value) {
  constexpr std::size_t longest_name = 1000;
  const std::string_view text = slice(input, value);
  const bool splits = outputs::is_inside_word(input, value.begin) || outputs::is_inside_word(input, value.end);
  return (splits ? 8U : 0U) +
         (text.size() > longest_name || text.find_first_of(" ,()") != std::string_view::npos ? 4U : 0U) +
         (text.empty() || !semantics::is_word(text.back()) ? 2U : 0U);
}

bool is_same(const Fit& left, const Fit& right) {
  const auto agree = [](const Setting& one, const Setting& other) {
    return one.key == other.key && one.value == other.value;
  };
  return left.span == right.span && std::ranges::equal(left.settings, right.settings, agree);
}

void add(std::vector<Fit>& fits, Fit fit) {
  if (std::ranges::none_of(fits, [&](const Fit& known) { return is_same(known, fit); })) fits.push_back(std::move(fit));
}

}  // namespace

const std::vector<Fit>& Probe::fits(StepId step, Span range, const Environment& environment) {
  turn_to(step);
  const auto [entry, is_new] = fits_.try_emplace({model_.steps[step].uses.empty() ? 0 : environment.hash, range});
  if (is_new) entry->second = find_fits(step, range, environment);
  return entry->second;
}

void Probe::turn_to(StepId step) {
  if (std::exchange(current_, step) == step) return;
  fits_.clear();
  changes_.clear();
  roughly_near_.clear();
  fuzzy_patterns_.clear();
}

std::vector<Fit> Probe::find_fits(StepId step, Span range, const Environment& environment) {
  std::vector<Fit> fits;
  if (model_.directive_of(step).pattern.empty_line) {
    if (input_.span_of(input_.line_of(range.begin)).empty()) fits.push_back({{range.begin, range.begin}, {}});
    return fits;
  }
  if (auto fit = solvers_fit(step, range, environment)) fits.push_back(std::move(*fit));
  search(step, range, environment, {}, fits);
  if (!fits.empty()) return fits;

  // Values that no line relies on are free to change. Failing that, try each of the others, and then all at once.
  std::vector<Key> free;
  std::vector<Key> relied_on;
  for (const solver::Use& use : model_.steps[step].uses) {
    for (const Origin& origin : use.origins) {
      const Binding* binding = origin.kind == Origin::Kind::Capture ? environment.find(key_of(origin)) : nullptr;
      if (binding != nullptr && binding->value)
        (binding->reliant == nullptr ? free : relied_on).push_back(binding->key);
    }
  }
  if (!free.empty()) search(step, range, environment, free, fits);
  if (!fits.empty() || relied_on.size() > most_uses_overruled) return fits;
  for (const Key& key : relied_on) {
    free.push_back(key);
    search(step, range, environment, free, fits);
    free.pop_back();
  }
  free.insert(free.end(), relied_on.begin(), relied_on.end());
  if (fits.empty() && relied_on.size() > 1) search(step, range, environment, free, fits);
  return fits;
}

void Probe::search(StepId step, Span range, const Environment& environment, std::span<const Key> open,
                   std::vector<Fit>& fits) {
  const solver::UseTexts texts = texts_of(model_.steps[step].uses, environment, open);
  const semantics::Pattern& pattern = model_.directive_of(step).pattern;
  const Match* match = workspace_.matcher.first(pattern, operands_of(step, texts), range);
  if (match == nullptr || input_.line_of(match->span.begin) != input_.line_of(range.begin)) return;
  const bool all_known = std::ranges::all_of(texts, [](const auto& text) { return text.has_value(); });
  if (all_known) add(fits, fit_of(step, *match));
  // The longest match may take text that the next directive needs on the same line.
  const bool same_follows = step + 1 != model_.steps.end_id() && model_.line_rule(model_.steps[step + 1].stage) == 0;
  if (!all_known || (same_follows && !pattern.fixed)) enumerate(step, range, environment, open, texts, fits);
}

void Probe::enumerate(StepId step, Span range, const Environment& environment, std::span<const Key> open,
                      const solver::UseTexts& texts, std::vector<Fit>& fits) {
  const semantics::Pattern& pattern = model_.directive_of(step).pattern;
  const std::vector<solver::Use>& uses = model_.steps[step].uses;
  semantics::Sweep sweep{.window = range,
                         .last_start = std::min(range.end, input_.span_of(input_.line_of(range.begin)).end)};
  std::vector<const solver::Use*> unknown;
  for (std::size_t at = 0; at < uses.size(); ++at) {
    if (texts[at]) continue;
    unknown.push_back(&uses[at]);
    sweep.tracked.push_back(static_cast<std::size_t>(uses[at].piece - pattern.pieces.data()));
  }

  std::vector<std::pair<std::size_t, Fit>> found;
  std::size_t seen = 0;
  const auto visit = [&](const semantics::Occurrence& way) {
    workspace_.check_clock();
    if (++seen > most_ways_seen) throw SeenEnough{};
    if (!way.contexts.meets(Contexts::only(way.match.span.begin == range.begin, false))) return;
    Fit fit = fit_of(step, way.match);
    std::size_t score = outputs::is_inside_word(input_.text(), way.match.span.end) ? 8 : 0;
    for (const Span capture : way.match.captures) score += strangeness(input_.text(), capture);
    for (std::size_t at = 0; at < unknown.size(); ++at) {
      const auto setting = values_.solve_for(*unknown[at], slice(input_.text(), way.tracked[at]), environment, open);
      const auto clashes = [&](const Setting& other) {
        return other.key == setting->key && other.value != setting->value;
      };
      if (!setting || std::ranges::any_of(fit.settings, clashes)) return;
      fit.settings.push_back(*setting);
      score += strangeness(input_.text(), way.tracked[at]);
    }
    found.emplace_back(score, std::move(fit));
  };
  try {
    workspace_.matcher.each(pattern, operands_of(step, texts), sweep, visit);
  } catch (const SeenEnough&) {  // NOLINT(bugprone-empty-catch): the ways seen so far are plenty to choose from.
  }
  std::ranges::stable_sort(found, {}, [](const auto& each) { return std::tuple{each.first, each.second.span.end}; });
  for (auto& [score, fit] : found | std::views::take(most_fits)) {
    if (score <= found.front().first + 4) add(fits, std::move(fit));
  }
}

std::optional<Fit> Probe::solvers_fit(StepId step, Span range, const Environment& environment) {
  const std::optional<Match>& match = plan_.placements[step];
  if (!match || !range.contains(match->span) || input_.line_of(match->span.begin) != input_.line_of(range.begin))
    return std::nullopt;
  for (const solver::Use& use : model_.steps[step].uses) {
    for (const Origin& origin : use.origins) {
      if (origin.kind != Origin::Kind::Capture) continue;
      const Binding* binding = environment.find(key_of(origin));
      const auto solvers = workspace_.value_of(origin, &plan_.placements);
      const bool from_scan = model_.steps[origin.step].role == solver::Step::Role::Scan;
      if (!solvers || (!from_scan && (binding == nullptr || binding->value != *solvers))) return std::nullopt;
    }
  }
  // Beside a relaxed directive, the solver lets an anchor hold where it would not.
  const bool is_anchored = model_.directive_of(step).pattern.looks_behind();
  const Offset line_start = input_.span_of(input_.line_of(range.begin)).begin;
  if (is_anchored && match->span.begin != range.begin && match->span.begin != line_start) return std::nullopt;
  Fit fit = fit_of(step, *match);
  fit.is_solvers = true;
  return fit;
}

Fit Probe::fit_of(StepId step, const Match& match) {
  Fit fit{match.span, {}};
  for (const Piece& piece : model_.directive_of(step).pattern.pieces) {
    if (!piece.defines) continue;
    const std::size_t capture = fit.settings.size();
    const std::string_view text = slice(input_.text(), match.captures[capture]);
    fit.settings.push_back({{step, capture}, piece.expression != nullptr ? values_.keep(piece.value_of(text)) : text});
  }
  return fit;
}

const Change& Probe::change(StepId step, Span text, const Environment& environment) {
  const FuzzyPattern& fuzzy = fuzzy_pattern_of(step, environment);
  const auto [entry, is_new] = changes_.try_emplace({&fuzzy, text});
  Change& change = entry->second;
  if (!is_new) return change;

  const std::string_view line = slice(input_.text(), text);
  change = {.region = text, .unlikeness = fuzzy.unlikeness(line)};
  const bool is_aligned = change.unlikeness <= 1;
  const Alignment alignment = is_aligned ? fuzzy.align(line) : Alignment{};
  if (is_aligned)
    change.region = {text.begin + alignment.region.begin.value(), text.begin + alignment.region.end.value()};
  const auto pieces = model_.directive_of(step).pattern.pieces;
  if (std::ranges::none_of(pieces, &Piece::defines)) return change;
  const Sample sample = fuzzy.sample(line, alignment);
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    if (!pieces[at].defines) continue;
    change.settings.push_back({{step, change.settings.size()}, std::nullopt});
    if (!sample.made_up[at]) change.settings.back().value = values_.keep(pieces[at].value_of(sample.pieces[at]));
  }
  return change;
}

bool Probe::may_be_near(StepId step, Span text, const Environment& environment) {
  // The rough measure also counts what the regexes would have taken, so it gets some leeway.
  FuzzyPattern& fuzzy = fuzzy_pattern_of(step, environment);
  const auto [entry, is_new] = roughly_near_.try_emplace(text);
  if (is_new) entry->second = !text.empty() && fuzzy.rough_unlikeness(slice(input_.text(), text)) <= 1.5;
  return entry->second;
}

FuzzyPattern& Probe::fuzzy_pattern_of(StepId step, const Environment& environment) {
  turn_to(step);
  const semantics::Pattern& pattern = model_.directive_of(step).pattern;
  const solver::UseTexts texts = texts_of(model_.steps[step].uses, environment);
  const auto known = fuzzy_patterns_.find(texts);
  return known != fuzzy_patterns_.end()
             ? known->second
             : fuzzy_patterns_.try_emplace(texts, pattern, by_piece(pattern, texts)).first->second;
}

std::vector<NotMatch> Probe::forbidden(solver::StageId stage, Span gap, const Environment& environment) {
  std::vector<NotMatch> not_matches;
  for (const solver::NotCheck& not_check : model_.stages[stage].nots) {
    const solver::UseTexts texts = texts_of(not_check.uses, environment);
    if (!std::ranges::all_of(texts, [](const auto& text) { return text.has_value(); })) continue;
    std::vector<semantics::Operand> operands;
    for (const auto& text : texts) operands.emplace_back(*text);
    for (Span rest = gap; rest.begin <= rest.end;) {
      const Match* match =
          workspace_.matcher.first(model_.file.directives[not_check.directive].pattern, operands, rest);
      if (match == nullptr) break;
      not_matches.push_back({not_check.directive, match->span});
      rest.begin = match->span.empty() ? input_.span_of(input_.line_of(match->span.end)).end + 1 : match->span.end;
    }
  }
  std::ranges::stable_sort(not_matches, {}, &NotMatch::span);
  return not_matches;
}

solver::UseTexts Probe::texts_of(const std::vector<solver::Use>& uses, const Environment& environment,
                                 std::span<const Key> open) {
  solver::UseTexts texts;
  texts.reserve(uses.size());
  for (const solver::Use& use : uses) texts.push_back(values_.text_of(use, environment, open));
  return texts;
}

std::vector<semantics::Operand> Probe::operands_of(StepId step, const solver::UseTexts& texts) const {
  std::vector<semantics::Operand> operands;
  for (const solver::Use& use : model_.steps[step].uses) {
    const std::optional<std::string>& text = texts[operands.size()];
    const bool has_regex = use.piece->regex != nullptr || use.origins.front().kind == Origin::Kind::Capture;
    if (text) {
      operands.emplace_back(*text);
    } else {
      operands.push_back(has_regex ? workspace_.wildcard_of(use) : std::string_view{});
    }
  }
  return operands;
}

}  // namespace oracle::diff
