// The theorems as experiments: each is tested on every small case and on random ones, with all of its hypotheses or
// with one dropped.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "oracle/explain.hpp"
#include "oracle/features.hpp"
#include "theorems/claims.hpp"
#include "theorems/random/random_case.hpp"

namespace theorems {

struct Hypothesis {
  std::string_view name;     ///< What --allow calls it.
  std::string_view without;  ///< Opens a sentence: "With a NEXT".
  oracle::Features admits;   ///< The features that cases may use once it is dropped.
  /// If set, a counterexample must be a pitfall with this cause.
  std::optional<oracle::Cause::Kind> cause = std::nullopt;
  Misreading misreading = Misreading::None;
};

/// A named case, and the verdict that the theorem leads one to expect.
struct WorkedExample {
  std::string_view name;
  oracle::Verdict verdict;
  std::string_view moral;
};

struct Count {
  std::size_t tried = 0;
  std::size_t met_hypotheses = 0;
};

struct Counterexample {
  RandomCase shrunk;
  std::string_view failure;
};

struct Experiment {
  const Hypothesis* dropped = nullptr;
  Count small;
  Count random;
  std::optional<Counterexample> counterexample;  ///< The first one ends the experiment.
};

struct Effort {
  std::uint32_t seed = 0;
  std::uint32_t random_cases = 0;
};

struct Theorem {
  std::string_view kind;  ///< "Theorem" or "Proposition".
  std::string_view number;
  std::string_view title;
  std::string_view statement;
  std::vector<WorkedExample> examples;
  Claim claim = nullptr;
  oracle::Features features;          ///< The features that its hypotheses allow.
  std::vector<std::string> favoured;  ///< The suffixes of the directives that it is about.
  std::vector<Hypothesis> hypotheses;
  /// The statement is that `claim` fails when any one hypothesis is dropped, as in Proposition 12.4.11.
  bool asserts_counterexamples = false;
  /// For a theorem that is not about arbitrary check files and inputs: its own experiment, and a description of the
  /// cases that this tries exhaustively.
  Experiment (*own_experiment)(const Hypothesis* dropped, Effort, const Engines&) = nullptr;
  std::string_view own_small_cases;
  std::string_view remark;  ///< How it differs from the textbook's statement, if it does.
};

[[nodiscard]] std::vector<Theorem> all_theorems();

[[nodiscard]] Experiment run_experiment(const Theorem& theorem, const Hypothesis* dropped, Effort effort,
                                        const Engines& engines = {});

}  // namespace theorems
