#include "outputs/instructions.hpp"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <optional>

namespace outputs {
namespace {

using semantics::contains;
using semantics::npos;
using semantics::Offset;
using semantics::Span;

constexpr std::string_view intrinsic = "@llvm.";

bool is_any(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

bool is_scalar_type(std::string_view word) {
  return (word.starts_with('i') && is_numbered(word)) || is_any(word, {"half", "bfloat", "float", "double", "fp128"});
}

}  // namespace

std::string operation_of(std::string_view line) {
  for (const char* severity : {"error", "warning", "remark", "note"}) {
    if (contains(line, std::string{": "} + severity + ": ")) return severity;
  }
  const std::size_t at = line.find(intrinsic);
  if (at == npos) return std::string{opcode_of(line)};
  const std::string_view name = slice(line, word_at(line, Offset{at}));
  const std::size_t dot = name.find('.', intrinsic.size());
  return dot == npos ? std::string{name} : std::string{name.substr(0, dot)} + ".*";
}

Effect effect_of(std::string_view line) {
  const std::string_view opcode = opcode_of(line);
  const std::string_view name = opcode.substr(opcode.rfind('.') + 1);
  const bool has_result = subject_of(line).starts_with('%');
  if (subject_of(line).starts_with('!')) return Effect::None;
  if (is_any(operation_of(line), {"@llvm.lifetime.*", "@llvm.assume", "@llvm.dbg.*"})) return Effect::Hints;
  if (is_any(name, {"ret", "retq", "retl", "return"})) return Effect::Returns;
  if (is_any(name, {"br", "cond_br", "switch"}) || (opcode.empty() && !has_result)) return Effect::Branches;
  const bool is_call = is_any(name, {"call", "invoke"}) && !(has_result && contains(line, intrinsic));
  if (is_call || contains(line, " volatile ") || contains(name, "store") || name.starts_with("atomic") ||
      is_any(name, {"fence", "cmpxchg", "copy", "dealloc", "transfer_write", "barrier"}))
    return Effect::Acts;
  if (!has_result) return Effect::Unknown;
  return contains(line, "load") || contains(line, "gather") || contains(name, "read") ? Effect::Reads : Effect::None;
}

std::string_view untaken_target(std::string_view line) {
  constexpr std::string_view lead = "label ";
  const bool is_true = line.starts_with("br i1 true, label ");
  if (!is_true && !line.starts_with("br i1 false, label ")) return {};
  const std::string_view target = line.substr((is_true ? line.rfind(lead) : line.find(lead)) + lead.size());
  return target.substr(0, target.find(','));
}

std::string_view without_predecessors(std::string_view line) {
  return semantics::trim_right(line.substr(0, line.find(" ; preds = ")));
}

bool is_same_phi(std::string_view one, std::string_view other) {
  const auto parts_of = [](std::string_view line) {
    std::vector<std::string> parts;
    boost::split(parts, line, [](char c) { return c == '[' || c == ']'; });
    std::ranges::sort(parts);
    return parts;
  };
  return opcode_of(one) == "phi" && parts_of(one) == parts_of(other);
}

bool is_constant(std::string_view word) {
  semantics::consume(word, "-");
  return (!word.empty() && semantics::is_digit(word.front())) ||
         is_any(word, {"true", "false", "null", "poison", "undef", "zeroinitializer"});
}

std::vector<Span> types_in(std::string_view line) {
  std::vector<Span> types;
  int depth = 0;
  std::optional<std::pair<Offset, int>> open;
  for (const Span token : tokens_of(line)) {
    const std::string_view rest = line.substr(token.begin.value());
    if (depth == 0 && rest.starts_with(" : ")) {
      types.push_back({token.begin + 3, Offset{line.size()}});
      break;
    }
    const std::string_view count = rest.substr(1, rest.find(" x ") - 1);
    const bool starts_type = semantics::starts_with_any(rest, {"<", "["}) && !count.empty() &&
                             (count == "vscale" || std::ranges::all_of(count, semantics::is_digit));
    if (!open && starts_type) open = {token.begin, depth};
    depth += nesting_at(line, token.begin);
    if (open && depth == open->second) {
      types.push_back({open->first, token.end});
      open.reset();
    } else if (!open && (is_scalar_type(slice(line, token)) || rest.starts_with("ptr,"))) {
      types.push_back(token);
    }
  }
  return types;
}

std::string without_numbers(std::string_view text) {
  std::string result;
  for (const Span token : tokens_of(text)) {
    const std::string_view word = slice(text, token);
    if (semantics::is_digit(word.front())) {
      if (result.ends_with('-')) result.pop_back();
      result += 'N';
    } else if (word.size() > 1 && word.front() == '%') {
      result += "%x";
    } else if (word.size() > 1 && is_sigil(word.front()) && semantics::is_digit(word[1])) {
      result += std::string{word.front(), 'N'};
    } else if (word.starts_with(intrinsic)) {
      // The types that end the name of an intrinsic start at the first part that has a digit.
      result += word.substr(0, word.rfind('.', std::min(word.find_first_of("0123456789"), word.size()) - 1) + 1);
      result += word.find_first_of("0123456789") == npos ? word.substr(word.rfind('.') + 1) : "*";
    } else {
      result += word;
    }
  }
  return result;
}

}  // namespace outputs
