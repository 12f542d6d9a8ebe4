// An output, read once: its format, its functions, and the role of each token. Where the format lists the values of a
// function, that decides. Elsewhere, a token's form does (tokens.hpp).
#pragma once

#include <map>
#include <optional>

#include "outputs/function_map.hpp"
#include "outputs/tokens.hpp"

namespace outputs {

/// One place where the output has the name of a value, a block or metadata.
struct Occurrence {
  semantics::Offset at;
  Role role = Role::Value;
  bool is_definition = false;    ///< The line starts by defining it. An argument has no such line.
  const Value* value = nullptr;  ///< What the format knows of it, if it is in a function.
  /// Where what it names is defined, or else first named. Two functions or regions may each have a `%5` of their own.
  semantics::Offset origin;
};

/// The names are indexed on first use, so one Reading must not be queried from two threads.
class Reading {
 public:
  /// `output` must outlive this object.
  explicit Reading(std::string_view output) : output_(output), functions_(output) {}

  [[nodiscard]] std::string_view text() const { return output_; }
  [[nodiscard]] const Format& format() const { return functions_.format(); }
  [[nodiscard]] const FunctionMap& functions() const { return functions_; }

  /// The tokens of one whole line. Their spans are into the output.
  [[nodiscard]] std::vector<Token> tokens_on(semantics::Span line) const;
  /// The name that the word at `at` is. That is the word itself, but `%loop` for the label `loop:`.
  [[nodiscard]] std::string name_at(semantics::Offset at) const;

  /// The occurrences of a name that start in `within`, in order. Metadata is the same everywhere, so for it all are
  /// given. There are none of a register, a named type or an immediate such as `#16`.
  [[nodiscard]] std::span<const Occurrence> occurrences(std::string_view name, semantics::Span within) const;
  /// The origin of the first occurrence that starts in `within`, for metadata too.
  [[nodiscard]] std::optional<semantics::Offset> origin_of(std::string_view name, semantics::Span within) const;

 private:
  using Names = std::map<std::string, std::vector<Occurrence>, std::less<>>;

  [[nodiscard]] const Names& names() const;

  std::string_view output_;
  FunctionMap functions_;
  mutable std::optional<Names> names_;
};

}  // namespace outputs
