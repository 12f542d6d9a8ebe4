// Small cases over a tiny alphabet, in which directives compete for the same text.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "oracle/dice.hpp"
#include "oracle/theorems/features.hpp"
#include "oracle/theorems/trial.hpp"

namespace oracle {

/// "Every case up to a size" has at most this many directives, and at most this many bytes of input.
constexpr std::size_t exhaustive_directives = 3;
constexpr std::size_t exhaustive_bytes = 4;

class Vocabulary {
 public:
  /// CHECK, COUNT and literals, and what `features` add.
  /// Random cases use the `favoured` directives most, so that many of them meet the hypotheses.
  Vocabulary(const Features& features, std::vector<std::string> favoured);

  /// Visits each check file whose patterns are `a` or `b`, shortest first, until `visit` returns false.
  void each_small_file(const std::function<bool(const Trial&)>& visit) const;
  /// Each input of `a`, `b` and line breaks, shortest first.
  [[nodiscard]] static std::vector<std::string> small_inputs();

  [[nodiscard]] Trial random_trial(Dice& dice) const;

 private:
  std::vector<std::string> suffixes_{"", "-COUNT-2"};
  std::vector<std::string> favoured_;
  std::vector<std::vector<std::string>> piece_kinds_{{"a", "b", "a", "b", "ab"}};
  std::string input_bytes_ = "aaabbb\n\n";
  bool has_implicit_not_ = false;
};

}  // namespace oracle
