#include "oracle/diff/values.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

namespace oracle::diff {
namespace {

using solver::Origin;

bool is_open(const Origin& origin, const Environment& environment, std::span<const Key> open) {
  if (origin.kind != Origin::Kind::Capture) return false;
  const Binding* binding = environment.find(key_of(origin));
  return binding == nullptr || !binding->value || std::ranges::count(open, key_of(origin)) > 0;
}

bool holds(const Lines* lines, Line line) {
  while (lines != nullptr && lines->line != line) lines = lines->rest;
  return lines != nullptr;
}

/// By FileCheck's own arithmetic, since numbers have any width.
std::string difference(const std::string& left, const std::string& right) {
  using semantics::Term;
  const semantics::Expression expression{
      .postfix = {{.number = left}, {.number = right}, {.kind = Term::Kind::Subtract}}};
  const semantics::Variables none;
  std::vector<semantics::Fault> faults;
  return evaluate(expression, semantics::Bindings{none}, faults).value_or("0");
}

}  // namespace

const Binding* Environment::find(Key key) const {
  const auto found = std::ranges::lower_bound(bindings, key, {}, &Binding::key);
  return found != bindings.end() && found->key == key ? &*found : nullptr;
}

Values::Values(solver::Workspace& workspace) : workspace_(workspace) {
  const solver::Model& model = workspace.model;
  for (const StepId id : model.steps.ids()) {
    note_uses(model.steps[id].uses, id);
    for (const solver::StageId stage : model.steps[id].closes) {
      // A NOT is judged after its step, so what it reads must outlive that step.
      for (const solver::NotCheck& not_check : model.stages[stage].nots) note_uses(not_check.uses, id + 1);
    }
  }
}

void Values::note_uses(const std::vector<solver::Use>& uses, StepId reader) {
  for (const solver::Use& use : uses) {
    for (const Origin& origin : use.origins) {
      if (origin.kind == Origin::Kind::Capture) last_uses_[key_of(origin)] = reader;
    }
  }
}

std::optional<std::string> Values::text_of(const solver::Use& use, const Environment& environment,
                                           std::span<const Key> open) {
  std::vector<std::string> values;
  for (const Origin& origin : use.origins) {
    if (is_open(origin, environment, open)) return std::nullopt;
    values.emplace_back(origin.kind == Origin::Kind::Capture ? *environment.find(key_of(origin))->value
                                                             : origin.constant);
  }
  std::vector<semantics::Fault> faults;
  return workspace_.text_of(use, values, faults);
}

std::optional<Setting> Values::solve_for(const solver::Use& use, std::string_view text, const Environment& environment,
                                         std::span<const Key> open) {
  const auto unknown =
      std::ranges::find_if(use.origins, [&](const Origin& each) { return is_open(each, environment, open); });
  if (unknown == use.origins.end()) return std::nullopt;
  if (use.piece->expression == nullptr) return Setting{key_of(*unknown), text};

  const auto text_with = [&](const std::string& guess) {
    std::vector<std::string> values;
    for (const Origin& origin : use.origins) {
      const Binding* binding = origin.kind == Origin::Kind::Capture ? environment.find(key_of(origin)) : nullptr;
      values.emplace_back(binding != nullptr ? binding->value.value_or("0") : origin.constant);
      if (&origin == &*unknown || values.back().empty()) values.back() = guess;
    }
    std::vector<semantics::Fault> faults;
    return workspace_.text_of(use, values, faults);
  };
  // Nearly every expression is a variable plus a constant, and one guess shows the constant.
  const semantics::Format& format = use.piece->expression->format;
  const std::string guess = "1000000";
  const std::string value =
      difference(format.read(text), difference(format.read(text_with(guess).value_or("0")), guess));
  const semantics::Expression* defined = workspace_.model.definition_of(*unknown).expression;
  if (text_with(value) != text || !defined->format.write(value)) return std::nullopt;
  return Setting{key_of(*unknown), keep(value)};
}

std::size_t Values::overrule(const Environment& environment, std::span<const Setting> settings,
                             const Lines*& overruled) {
  std::size_t added = 0;
  for (const Setting& setting : settings) {
    const Binding* binding = environment.find(setting.key);
    if (binding == nullptr || binding->value == setting.value) continue;
    for (const Lines* reliant = binding->reliant; reliant != nullptr; reliant = reliant->rest) {
      if (holds(overruled, reliant->line)) continue;
      overruled = push(reliant->line, overruled);
      ++added;
    }
  }
  return added;
}

std::shared_ptr<const Environment> Values::after(const std::shared_ptr<const Environment>& before, StepId step,
                                                 std::span<const Setting> settings, std::optional<Line> matched) {
  const std::vector<solver::Use>& uses = workspace_.model.steps[step].uses;
  const auto is_dead = [&](const Binding& binding) { return binding.last_use <= step; };
  if (uses.empty() && settings.empty() && std::ranges::none_of(before->bindings, is_dead)) return before;

  Environment next{before->bindings};
  const auto entry = [&](Key key) -> Binding& {
    const auto at = std::ranges::lower_bound(next.bindings, key, {}, &Binding::key);
    return at != next.bindings.end() && at->key == key
               ? *at
               : *next.bindings.insert(at, {key, {}, nullptr, last_uses_.at(key)});
  };
  for (const Setting& setting : settings) {
    if (!is_read(setting.key)) continue;
    Binding& binding = entry(setting.key);
    if (binding.value != setting.value) binding.reliant = nullptr;
    binding.value = setting.value;
    if (matched && setting.key.first == step) binding.reliant = push(*matched, nullptr);
  }
  for (const solver::Use& use : uses) {
    for (const Origin& origin : use.origins) {
      if (!matched || origin.kind != Origin::Kind::Capture) continue;
      Binding& binding = entry(key_of(origin));
      binding.reliant = push(*matched, binding.reliant);
    }
  }
  std::erase_if(next.bindings, is_dead);
  for (const Binding& binding : next.bindings) {
    boost::hash_combine(next.hash, std::hash<std::string_view>{}(binding.value.value_or("\n")));
    boost::hash_combine(next.hash,
                        std::tuple{binding.key.first.value(), binding.key.second, binding.reliant == nullptr});
  }
  return std::make_shared<const Environment>(std::move(next));
}

}  // namespace oracle::diff
