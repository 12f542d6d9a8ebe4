#include "outputs/function_map.hpp"

#include <algorithm>

#include "outputs/function.hpp"

namespace outputs {

using semantics::Offset;
using semantics::Span;

FunctionMap::FunctionMap(std::string_view output, std::string_view format) : output_(output) {
  const auto span_of = [&](std::string_view line) {
    const Offset begin{static_cast<std::size_t>(line.data() - output.data())};
    return Span{begin, begin + line.size()};
  };
  for (Function& function : read_functions(output, format)) {
    if (function.name.empty()) continue;
    const Span signature = span_of(function.lines.front().text);
    functions_.push_back({std::move(function.name), signature, signature.hull(span_of(function.lines.back().text))});
  }
}

const FunctionExtent* FunctionMap::holding(Offset offset) const {
  const auto found =
      std::ranges::partition_point(functions_, [&](const FunctionExtent& each) { return each.text.end < offset; });
  return found != functions_.end() && found->text.begin <= offset ? &*found : nullptr;
}

const FunctionExtent* FunctionMap::introduced_by(Span match) const {
  const auto next =
      std::ranges::partition_point(functions_, [&](const FunctionExtent& each) { return each.text.end < match.begin; });
  if (next == functions_.end() || match.begin > next->signature.end) return nullptr;
  const std::string_view matched = slice(output_, match);
  if (match.begin < next->signature.begin) {
    // Only assembly names a function above its body, as in `.globl f`. In IR and MLIR, such a line only refers to it.
    const bool is_assembly = !slice(output_, next->signature).ends_with('{');
    return is_assembly && matched.find(next->name) != std::string_view::npos ? &*next : nullptr;
  }
  const std::size_t name_at = slice(output_, next->signature).find(next->name);
  const Span name{next->signature.begin + name_at, next->signature.begin + name_at + next->name.size()};
  const bool has_keyword =
      matched.find("define") != std::string_view::npos || matched.find("func") != std::string_view::npos;
  return has_keyword || match.overlaps(name) ? &*next : nullptr;
}

}  // namespace outputs
