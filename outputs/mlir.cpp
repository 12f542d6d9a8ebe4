// Reads functions from MLIR. A function is an outermost operation with `@name(` and a region. Its values are `%name`,
// blocks `^name` and locations `#loc12`. Sibling regions reuse names for different values, so names are looked up in a
// stack of scopes.
#include <algorithm>
#include <unordered_map>

#include "outputs/function.hpp"
#include "semantics/text.hpp"

namespace outputs {
namespace {

using semantics::trim_left;
using Scope = std::unordered_map<std::string_view, std::size_t>;

using semantics::npos;

bool opens_region(std::string_view line) { return line.ends_with('{'); }
bool closes_region(std::string_view line) { return trim_left(line).starts_with('}'); }

class MlirReader {
 public:
  MlirReader(Function function, std::span<const std::string_view> lines) : function_(std::move(function)) {
    for (const std::string_view line : lines) read(line, function_.lines.empty() ? function_.label_size : 0);
  }

  Function finish() && { return std::move(function_); }

 private:
  std::size_t add(std::string_view token) {
    const std::string name{token.substr(1)};
    const bool is_numbered = semantics::is_digit(name.back());
    function_.values.push_back({semantics::is_digit(name.front()) ? "VAL" + name : name,
                                token.starts_with('#') ? names::maybe_number : names::in_mlir, is_numbered});
    return function_.values.size() - 1;
  }

  std::size_t in_scope(Scope& scope, std::string_view token) {
    const auto known = scope.find(token);
    return known != scope.end() ? known->second : scope[token] = add(token);
  }

  /// Defines a value in `scope`. If it was used before this definition, it keeps the index that it has in `forward_`.
  std::size_t define(Scope& scope, std::string_view token) {
    const auto waiting = forward_.extract(token);
    return scope[token] = waiting ? waiting.mapped() : add(token);
  }

  std::optional<std::size_t> find(std::string_view token) const {
    for (const Scope& scope : scopes_ | std::views::reverse) {
      if (const auto known = scope.find(token); known != scope.end()) return known->second;
    }
    return std::nullopt;
  }

  /// The offset before which each `%name` on the line is a definition: an operation's result, or a block's argument.
  static std::size_t end_of_definitions(std::string_view line) {
    const std::string_view text = trim_left(line);
    if (text.starts_with('^')) return line.size();
    const std::size_t equals = line.find(" = ");
    return text.starts_with('%') && equals != npos && line.substr(0, equals).find('(') == npos ? equals : 0;
  }

  void read(std::string_view line, std::size_t at) {
    if (closes_region(line) && scopes_.size() > 1) scopes_.pop_back();
    const std::size_t definitions = end_of_definitions(line);
    Scope inner;
    std::vector<Mention> mentions;
    while (at < line.size()) {
      const char sigil = line[at];
      const bool is_location =
          line.substr(at).starts_with("#loc") &&
          line.substr(0, end_of_name(line, at + 1)).find_first_not_of("0123456789", at + 4) == npos;
      std::size_t end = sigil == '"' ? end_of_name(line, at) : at + 1;
      if (sigil == '%' || sigil == '^' || is_location) end = end_of_name(line, at + 1);
      const std::string_view token = line.substr(at, end - at);
      if (is_location) {
        mentions.push_back({at + 4, end, in_scope(locations_, token)});
      } else if (sigil == '^' && token.size() > 1) {
        mentions.push_back({at + 1, end, in_scope(scopes_.back(), token)});
      } else if (sigil == '%' && token.size() > 1) {
        std::optional<std::size_t> value = at < definitions ? define(scopes_.back(), token) : find(token);
        if (!value) value = in_scope(opens_region(line) && !forward_.contains(token) ? inner : forward_, token);
        mentions.push_back({at + 1, end, *value});
      }
      at = end;
    }
    function_.lines.push_back({line, std::move(mentions)});
    if (opens_region(line)) scopes_.push_back(std::move(inner));
  }

  Function function_;
  std::vector<Scope> scopes_{1};
  Scope forward_;
  Scope locations_;
};

/// If the line starts a function, a Function with only its name and `label_size` set.
std::optional<Function> function_at(std::string_view line) {
  constexpr std::string_view generic_name = "sym_name = ";
  const std::string_view text = trim_left(line);
  const std::string_view operation = text.substr(0, end_of_name(text, 0));
  if (!opens_region(line) || operation.find('.') == npos) return std::nullopt;
  if (const std::size_t at = line.find(generic_name); operation.ends_with("func\"") && at != npos) {
    const std::size_t begin = at + generic_name.size();
    return Function{.name = std::string{unquoted(line.substr(begin, end_of_name(line, begin) - begin))},
                    .label_size = line.size()};
  }
  const std::size_t at = line.find(" @");
  if (at == npos || line.substr(0, at).find('%') != npos) return std::nullopt;
  const std::size_t end = end_of_name(line, at + 2);
  if (!line.substr(end).starts_with('(')) return std::nullopt;
  return Function{.name = std::string{unquoted(line.substr(at + 2, end - at - 2))}, .label_size = end + 1};
}

}  // namespace

std::vector<Function> read_mlir(const Lines& lines) {
  std::vector<Function> functions;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    std::optional<Function> function = function_at(*line);
    if (!function || function->name.empty()) continue;
    std::size_t depth = 0;
    const auto last = std::find_if(line, lines.end(), [&](std::string_view each) {
      depth += (opens_region(each) ? 1U : 0U) - (closes_region(each) ? std::size_t{1} : 0U);
      return depth == 0;
    });
    if (last == lines.end()) break;
    functions.push_back(MlirReader{std::move(*function), {line, last + 1}}.finish());
    line = last;
  }
  // A module without functions is read as one unnamed function, so that its values are still captured.
  const auto is_module = [](std::string_view line) {
    return (line.starts_with("module ") || line.starts_with("\"builtin.module\"")) && opens_region(line);
  };
  if (!functions.empty() || std::ranges::none_of(lines, is_module)) return functions;
  Lines all;
  std::ranges::transform(read_text(lines).front().lines, std::back_inserter(all), &OutputLine::text);
  return {MlirReader{{}, all}.finish()};
}

}  // namespace outputs
