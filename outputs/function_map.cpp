#include "outputs/function_map.hpp"

#include <algorithm>

#include "semantics/lines.hpp"

namespace outputs {

using semantics::Offset;
using semantics::Span;

namespace {

/// `0000000000000010 <f>:`.
std::string_view disassembled_name(std::string_view line) {
  const std::size_t open = line.find(" <");
  const bool is_heading = open != semantics::npos && semantics::is_digit(line.front()) && line.ends_with(">:");
  return is_heading ? line.substr(open + 2, line.size() - open - 4) : "";
}

/// `f:` at the margin, with at most a comment after it. Local labels such as `.LBB0_1:` and `LBB0_1:` do not count, and
/// nor do the headings of a dump, such as `Symbols:`.
std::string_view bare_symbol(std::string_view line) {
  const std::string_view name = line.substr(0, end_of_name(line, 0));
  std::string_view rest = line.substr(name.size());
  if (name.empty() || !semantics::consume(rest, ":") || name.find('.') != semantics::npos) return "";
  rest = semantics::trim(rest);
  const bool is_symbol =
      name.front() == '_' || (semantics::is_letter(name.front()) && !semantics::is_upper(name.front()));
  return is_symbol && (rest.empty() || rest.find(" @") != semantics::npos) ? name : "";
}

}  // namespace

FunctionMap::FunctionMap(std::string_view output) : FunctionMap(output, "") {
  if (functions_.empty()) split_at(disassembled_name);
  if (functions_.empty() && !semantics::contains(output, " = ")) split_at(bare_symbol);
}

Span FunctionMap::span_of(std::string_view line) const {
  const Offset begin{static_cast<std::size_t>(line.data() - output_.data())};
  return {begin, begin + line.size()};
}

void FunctionMap::split_at(std::string_view (*name_on)(std::string_view line)) {
  for (const std::string_view line : semantics::lines_of(output_)) {
    if (const std::string_view name = name_on(line); !name.empty())
      functions_.push_back({std::string{name}, span_of(line), span_of(line), span_of(line)});
    if (!functions_.empty()) functions_.back().text.end = span_of(line).end;
  }
}

FunctionMap::FunctionMap(std::string_view output, std::string_view format)
    : output_(output), read_(read_functions(output, format)) {
  for (const Part& function : read_.parts) {
    if (function.name.empty()) continue;
    const Span signature = span_of(function.lines[function.lines_before].text);
    functions_.push_back(
        {function.name,
         signature,
         signature.hull(span_of(function.lines[function.lines.size() - 1 - function.lines_after].text)),
         {signature.begin, function.lines_before == 0 ? signature.begin + function.label_size : signature.end}});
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
    const bool is_assembly = !format().lists_values;
    return is_assembly && matched.find(next->name) != std::string_view::npos ? &*next : nullptr;
  }
  const std::size_t name_at = slice(output_, next->signature).find(next->name, matched.starts_with("name: ") ? 5 : 0);
  const Span name{next->signature.begin + name_at, next->signature.begin + name_at + next->name.size()};
  const std::optional<Heading> heading = format().heading_in(matched);
  return match.overlaps(name) || (heading && heading->form == Heading::Form::Keyword) ? &*next : nullptr;
}

}  // namespace outputs
