// Definition 12.4.5: variables, and the values that they hold at one moment of a run.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/fault.hpp"
#include "semantics/index.hpp"

namespace semantics {

/// A string and a number of the same name are two variables.
struct Variable {
  std::string_view name;

  /// A local variable loses its value at each label under --enable-var-scope.
  [[nodiscard]] bool is_local() const { return !name.starts_with('$'); }
};

using Variables = Table<VariableId, Variable>;

/// @LINE is stored like any other variable. It is set by each directive in the check file that has a use.
constexpr VariableId line_variable{0};

inline Fault undefined_variable(std::string_view name) { return {name, "undefined variable: " + std::string{name}}; }

class Bindings {
 public:
  /// `variables` must outlive the bindings.
  explicit Bindings(const Variables& variables) : variables_(&variables), values_(variables.size()) {}

  [[nodiscard]] const std::string* find(VariableId variable) const {
    if (variable.value() >= values_.size()) return nullptr;
    const auto& value = values_[variable.value()];
    return value ? &*value : nullptr;
  }

  void bind(VariableId variable, std::string_view value) {
    if (variable.value() >= values_.size()) values_.resize(variables_->size());
    auto& stored = values_[variable.value()];
    if (!stored && (*variables_)[variable].is_local()) bound_locals_.push_back(variable);
    stored = value;
  }

  void unbind(VariableId variable) {
    if (variable.value() < values_.size()) values_[variable.value()].reset();
  }

  void clear_locals() {
    for (const VariableId variable : bound_locals_) values_[variable.value()].reset();
    bound_locals_.clear();
  }

 private:
  const Variables* variables_;
  std::vector<std::optional<std::string>> values_;
  std::vector<VariableId> bound_locals_;
};

}  // namespace semantics
