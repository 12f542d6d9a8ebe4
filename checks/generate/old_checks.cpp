#include "checks/generate/old_checks.hpp"

#include <algorithm>

#include "checks/generate/function_checks.hpp"

namespace checks::generate {
namespace {

using semantics::Kind;

using semantics::npos;

/// `@name`, or `sym_name = "name"`, or else the label's last word.
std::string function_in(const Mark& label) {
  constexpr std::string_view generic_name = "sym_name = ";
  const std::string text = text_of(label);
  std::size_t begin =
      text.find(generic_name) != npos ? text.find(generic_name) + generic_name.size() : text.find('@') + 1;
  while (begin > 0 && begin < text.size() && (text[begin] == ' ' || text[begin] == '@')) ++begin;
  if (begin == 0) begin = text.find_last_of(' ', text.find_last_not_of(": ")) + 1;
  return std::string{
      outputs::unquoted(std::string_view{text}.substr(begin, outputs::end_of_name(text, begin) - begin))};
}

bool is_fence(const Mark& mark) { return mark.kind == Kind::Not && mark.pattern() == nothing_else; }
bool has_own_regex(const Mark& mark) {
  for (std::string_view rest = mark.is_literal ? "" : mark.rest; !rest.empty();) {
    const Part part = take_part(rest);
    if (part.whole.starts_with("[[#") || !is_generated_regex(part.regex)) return true;
  }
  return false;
}

/// How many of `marks` make up a block in our form, or 0. Such a block is on consecutive lines, and runs to its end.
std::size_t size_of_our_block(std::span<const Mark> marks) {
  const Mark& first = marks.front();
  if (first.kind == Kind::Not && first.pattern() == placeholder) return 1;
  const auto follows = [&](std::size_t index) {
    return index < marks.size() && marks[index].prefix == first.prefix && marks[index].line == first.line + index;
  };
  std::size_t size = is_fence(first) && follows(1) && marks[1].kind == Kind::Plain ? 2 : 1;
  if (size == 1 && first.kind != Kind::Label) return 0;
  while (follows(size) && is_chained(marks[size])) ++size;
  if (std::ranges::any_of(marks.first(size), has_own_regex)) return 0;
  if (first.kind == Kind::Label) return closes_function(marks[size - 1]) ? size : 0;
  return follows(size) && is_fence(marks[size]) ? size + 1 : 0;
}

}  // namespace

std::string text_of(const Mark& mark) {
  if (mark.is_literal) return std::string{mark.pattern()};
  std::string text;
  for (std::string_view rest = mark.pattern(); !rest.empty();) {
    const Part part = take_part(rest);
    if (part.kind == Part::Kind::Text) text += part.whole;
  }
  return text;
}

bool is_chained(const Mark& mark) {
  return mark.kind == Kind::Next || mark.kind == Kind::Same || mark.kind == Kind::Empty;
}

bool closes_function(const Mark& mark) {
  const std::string text = text_of(mark);
  const auto has = [&](std::string_view part) { return text.find(part) != npos; };
  return semantics::trim_left(text).starts_with('}') || has("func_end") || has(".cfi_endproc") || has(".size") ||
         has("-- End function");
}

std::vector<OldBlock> old_blocks(const std::vector<Mark>& marks) {
  std::vector<OldBlock> blocks;
  std::string function;
  for (std::span<const Mark> rest = marks; !rest.empty();) {
    const Mark& first = rest.front();
    const std::size_t ours = size_of_our_block(rest);
    if (first.kind == Kind::Label) function = function_in(first);
    if (ours > 0 && first.kind != Kind::Label) function.clear();
    if (ours > 0 || first.kind == Kind::Label || blocks.empty() || blocks.back().has_our_form ||
        blocks.back().prefix != first.prefix)
      blocks.push_back({function, first.prefix, {}, ours > 0});
    for (const Mark& mark : rest.first(std::max<std::size_t>(ours, 1))) blocks.back().marks.push_back(&mark);
    rest = rest.subspan(std::max<std::size_t>(ours, 1));
    // What follows a complete function is not about it.
    if (ours > 0) function.clear();
  }
  return blocks;
}

}  // namespace checks::generate
