#include "semantics/written_parts.hpp"

#include <utility>

#include "semantics/find.hpp"
#include "semantics/text.hpp"

namespace semantics {
namespace {

/// The `]]` that closes a substitution, as FileCheck finds it.
std::size_t substitution_end(std::string_view text) {
  std::size_t depth = 0;
  for (std::size_t at = 2; at + 1 < text.size(); ++at) {
    if (text[at] == ']' && depth == 0 && text[at + 1] == ']') return at;
    if (text[at] == '[') ++depth;
    if (text[at] == ']' && depth > 0) --depth;
    if (text[at] == '\\') ++at;
  }
  return npos;
}

Part substitution(std::string_view whole) {
  std::string_view block = whole.substr(2, whole.size() - 4);
  const bool is_number = consume(block, "#");
  if (is_number && block.starts_with('%')) block.remove_prefix(block.find(',') + 1);
  const std::size_t colon = block.find(':');
  const std::string_view name = trim_left(block.substr(0, is_number ? block.find_first_of(":+-") : colon));
  if (colon == npos) return {Part::Kind::Use, whole, trim_right(name)};
  return {Part::Kind::Definition, whole, trim_right(name), block.substr(is_number ? block.size() : colon + 1)};
}

}  // namespace

// Much of lint's time goes here. Flattened, the comparisons with short literals need no call.
[[gnu::flatten]] Part take_part(std::string_view& rest) {
  const auto take = [&](std::size_t size) { return std::exchange(rest, rest.substr(size)).substr(0, size); };
  if (rest.starts_with("{{")) {
    const std::size_t end = rest.find("}}");
    if (end == npos) return {Part::Kind::Text, take(rest.size())};
    const std::string_view whole = take(end + 2);
    return {Part::Kind::Regex, whole, {}, whole.substr(2, end - 2)};
  }
  if (rest.starts_with("[[") && !rest.starts_with("[[[")) {
    const std::size_t end = substitution_end(rest);
    return end == npos ? Part{Part::Kind::Text, take(rest.size())} : substitution(take(end + 2));
  }
  std::size_t end = 1;
  while (end < rest.size()) {
    end += std::min(find_either(rest.substr(end), '[', '{'), rest.size() - end);
    if (end + 1 >= rest.size() || rest[end + 1] != rest[end]) {
      ++end;
    } else {
      break;
    }
  }
  return {Part::Kind::Text, take(std::min(end, rest.size()))};
}

}  // namespace semantics
