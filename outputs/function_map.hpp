// Where the functions of a compiler's output start and end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "outputs/function.hpp"

namespace outputs {

struct FunctionExtent {
  std::string name;
  semantics::Span signature;  ///< Its first line.
  semantics::Span text;       ///< From the signature to the end of the line that closes it.
  semantics::Span label;      ///< The start of the signature, up to just past the name.
};

class FunctionMap {
 public:
  /// The functions that `update` reads in the named format, or in the first that fits if it is empty. `output` must
  /// outlive the map.
  FunctionMap(std::string_view output, std::string_view format);
  /// Also knows the outputs for which only the extent of a function can be told: disassembly, and assembly that
  /// has nothing but labels. Output in no known format has no functions.
  explicit FunctionMap(std::string_view output);

  [[nodiscard]] const Format& format() const { return read_.format; }
  [[nodiscard]] std::span<const Part> parts() const { return read_.parts; }
  /// In output order.
  [[nodiscard]] const std::vector<FunctionExtent>& all() const { return functions_; }

  /// Null if `offset` lies between functions.
  [[nodiscard]] const FunctionExtent* holding(semantics::Offset offset) const;

  /// The function whose start `match` marks, as `define i32 @f(` does, or `.globl f` just above the body. Null if there
  /// is none.
  [[nodiscard]] const FunctionExtent* introduced_by(semantics::Span match) const;

 private:
  [[nodiscard]] semantics::Span span_of(std::string_view line) const;
  /// Each function runs from a line for which `name_on` gives a name, to the last line before the next such.
  void split_at(std::string_view (*name_on)(std::string_view line));

  std::string_view output_;
  Functions read_;
  std::vector<FunctionExtent> functions_;
};

}  // namespace outputs
