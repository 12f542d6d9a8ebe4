// Where the functions of a compiler's output start and end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "semantics/text.hpp"

namespace outputs {

struct FunctionExtent {
  std::string name;
  semantics::Span signature;  ///< Its first line.
  semantics::Span text;       ///< From the signature to the end of the line that closes it.
};

class FunctionMap {
 public:
  /// `output` must outlive the map. Output in no known format has no functions.
  explicit FunctionMap(std::string_view output, std::string_view format = {});

  /// In output order.
  [[nodiscard]] const std::vector<FunctionExtent>& all() const { return functions_; }

  /// Null if `offset` lies between functions.
  [[nodiscard]] const FunctionExtent* holding(semantics::Offset offset) const;

  /// The function whose start `match` marks, as `define i32 @f(` does, or `.globl f` just above the body. Null if there
  /// is none.
  [[nodiscard]] const FunctionExtent* introduced_by(semantics::Span match) const;

 private:
  std::string_view output_;
  std::vector<FunctionExtent> functions_;
};

}  // namespace outputs
