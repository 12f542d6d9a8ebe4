#include <algorithm>

#include "oracle/theorems/theorems.hpp"
#include "oracle/theorems/vocabulary.hpp"

namespace oracle {
namespace {

/// A counterexample is known to exist where a hypothesis is dropped, so that search goes on for longer.
constexpr std::size_t least_cases_when_dropped = 200'000;

class Laboratory {
 public:
  Laboratory(const Theorem& theorem, const Hypothesis* dropped, const Engines& engines)
      : theorem_(theorem), engines_(engines), features_(theorem.features), experiment_{.dropped = dropped} {
    if (dropped != nullptr) features_.insert(dropped->admits.begin(), dropped->admits.end());
  }

  Experiment run(Effort effort) && {
    const Vocabulary vocabulary{features_, theorem_.favoured};
    const std::vector<std::string> inputs = Vocabulary::small_inputs();
    vocabulary.each_small_file([&](const Trial& trial) { return survives(trial, inputs, experiment_.small); });
    Dice dice{effort.seed};
    const std::size_t cases =
        std::max<std::size_t>(effort.random_cases, dropped() != nullptr ? least_cases_when_dropped : 0);
    while (!experiment_.counterexample && experiment_.random.tried < cases) {
      const Trial trial = vocabulary.random_trial(dice);
      survives(trial, {trial.canonical_input()}, experiment_.random);
    }
    return std::move(experiment_);
  }

 private:
  [[nodiscard]] const Hypothesis* dropped() const { return experiment_.dropped; }

  /// Tries the checks of `trial` on each of `inputs`.
  bool survives(const Trial& trial, const std::vector<std::string>& inputs, Count& count) {
    const semantics::ParsedFile parsed = trial.parse();
    const bool is_in_scope = admits(parsed);
    for (const std::string& input : inputs) {
      ++count.tried;
      const Judgement judgement = is_in_scope ? judge(parsed.file, input) : Judgement{};
      if (judgement.applies) ++count.met_hypotheses;
      if (judgement.failure.empty()) continue;
      const Trial smallest = shrink({trial.rows, input, trial.options},
                                    [&](const Trial& smaller) { return !failure_of(smaller).empty(); });
      experiment_.counterexample = {smallest, failure_of(smallest)};
      return false;
    }
    return true;
  }

  [[nodiscard]] std::string_view failure_of(const Trial& trial) const {
    const semantics::ParsedFile parsed = trial.parse();
    return admits(parsed) ? judge(parsed.file, trial.canonical_input()).failure : "";
  }

  /// With a hypothesis dropped, only the files that it had ruled out are of interest.
  [[nodiscard]] bool admits(const semantics::ParsedFile& parsed) const {
    if (parsed.refusal) return false;
    const Features used = features_of(parsed.file);
    const auto is_missing = [&](Feature feature) { return feature != Feature::Cr && !used.contains(feature); };
    return std::ranges::includes(features_, used) &&
           (dropped() == nullptr || std::ranges::none_of(dropped()->admits, is_missing));
  }

  [[nodiscard]] Judgement judge(const semantics::CheckFile& file, const std::string& input) const {
    Judgement judgement =
        theorem_.claim({file, input, engines_, dropped() != nullptr ? dropped()->misreading : Misreading::None});
    if (!judgement.failure.empty() && dropped() != nullptr && dropped()->cause && !shows_cause(file, input))
      judgement.failure = {};
    return judgement;
  }

  [[nodiscard]] bool shows_cause(const semantics::CheckFile& file, const std::string& input) const {
    const Explanation explanation = find_pitfall(file, {"input", input}, semantics::no_deadline);
    return std::ranges::any_of(explanation.causes, [&](const Cause& cause) {
      const bool is_split = cause.taken && cause.taken->span == cause.better.span;
      return cause.kind == dropped()->cause && is_split == dropped()->admits.contains(Feature::Split);
    });
  }

  const Theorem& theorem_;
  const Engines& engines_;
  Features features_;
  Experiment experiment_;
};

}  // namespace

Experiment run_experiment(const Theorem& theorem, const Hypothesis* dropped, Effort effort, const Engines& engines) {
  if (theorem.own_experiment != nullptr) return theorem.own_experiment(dropped, effort, engines);
  return Laboratory{theorem, dropped, engines}.run(effort);
}

}  // namespace oracle
