#include <algorithm>

#include "theorems/random/generator.hpp"
#include "theorems/theorems.hpp"

namespace theorems {
namespace {

/// A counterexample is known to exist where a hypothesis is dropped, so that search goes on for longer.
constexpr std::size_t least_cases_when_dropped = 200'000;

class Experimenter {
 public:
  Experimenter(const Theorem& theorem, const Hypothesis* dropped, const Engines& engines)
      : theorem_(theorem), engines_(engines), features_(theorem.features), experiment_{.dropped = dropped} {
    if (dropped != nullptr) features_.insert(dropped->admits.begin(), dropped->admits.end());
  }

  Experiment run(Effort effort) && {
    const Vocabulary vocabulary = vocabulary_of(features_, theorem_.favoured);
    const std::vector<std::string> inputs = small_inputs();
    each_small_file(vocabulary,
                    [&](const RandomCase& test_case) { return survives(test_case, inputs, experiment_.small); });
    Random random{effort.seed};
    const std::size_t cases =
        std::max<std::size_t>(effort.random_cases, dropped() != nullptr ? least_cases_when_dropped : 0);
    while (!experiment_.counterexample && experiment_.random.tried < cases) {
      const RandomCase test_case = random_case(vocabulary, random);
      survives(test_case, {test_case.canonical_input()}, experiment_.random);
    }
    return std::move(experiment_);
  }

 private:
  [[nodiscard]] const Hypothesis* dropped() const { return experiment_.dropped; }

  /// Tries the case's checks on each of `inputs`. At the first counterexample, it shrinks and records that, and returns
  /// false.
  bool survives(const RandomCase& test_case, const std::vector<std::string>& inputs, Count& count) {
    const semantics::ParsedFile parsed = test_case.parse();
    const bool is_in_scope = admits(parsed);
    for (const std::string& input : inputs) {
      ++count.tried;
      const Judgement judgement = is_in_scope ? judge(parsed.file, input) : Judgement{};
      if (judgement.applies) ++count.met_hypotheses;
      if (judgement.failure.empty()) continue;
      const RandomCase smallest = shrink({test_case.rows, input, test_case.options},
                                         [&](const RandomCase& smaller) { return !failure_of(smaller).empty(); });
      experiment_.counterexample = {smallest, failure_of(smallest)};
      return false;
    }
    return true;
  }

  [[nodiscard]] std::string_view failure_of(const RandomCase& test_case) const {
    const semantics::ParsedFile parsed = test_case.parse();
    return admits(parsed) ? judge(parsed.file, test_case.canonical_input()).failure : "";
  }

  /// Whether the file uses only the features that the experiment allows. With a hypothesis dropped, the file must also
  /// use the features that this hypothesis had ruled out.
  [[nodiscard]] bool admits(const semantics::ParsedFile& parsed) const {
    if (parsed.refusal) return false;
    const oracle::Features used = oracle::features_of(parsed.file);
    const auto is_missing = [&](oracle::Feature feature) {
      return feature != oracle::Feature::Cr && !used.contains(feature);
    };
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
    const oracle::Explanation explanation = oracle::find_pitfall(file, {"input", input}, semantics::no_deadline);
    return std::ranges::any_of(explanation.causes, [&](const oracle::Cause& cause) {
      const bool is_split = cause.taken && cause.taken->span == cause.better.span;
      return cause.kind == dropped()->cause && is_split == dropped()->admits.contains(oracle::Feature::Split);
    });
  }

  const Theorem& theorem_;
  const Engines& engines_;
  oracle::Features features_;
  Experiment experiment_;
};

}  // namespace

Experiment run_experiment(const Theorem& theorem, const Hypothesis* dropped, Effort effort, const Engines& engines) {
  if (theorem.own_experiment != nullptr) return theorem.own_experiment(dropped, effort, engines);
  return Experimenter{theorem, dropped, engines}.run(effort);
}

}  // namespace theorems
