// Evaluates the uses in a pattern, such as `[[V]]` and `[[#N+1]]`, to the texts that they must match.
#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/bindings.hpp"
#include "semantics/directive.hpp"

namespace semantics {

class Substitution {
 public:
  /// Sets @LINE as matching `directive` does, and evaluates each use. False if one has no value.
  bool evaluate(const Directive& directive, Bindings& bindings);

  /// The text of each use. The views are valid until the next `evaluate`, or until the bindings change.
  [[nodiscard]] std::span<const std::string_view> texts() const { return texts_; }
  [[nodiscard]] const std::vector<Fault>& faults() const { return faults_; }

 private:
  std::vector<std::string_view> texts_;
  std::deque<std::string> numbers_;
  std::vector<Fault> faults_;
};

}  // namespace semantics
