// Reads MLIR. A function is an outermost operation, other than a module, that has a symbol and a region. The values are
// `%name`, blocks `^name`, and aliases such as `#map1` and `#loc12`. Sibling regions reuse names for different values,
// so names are looked up in a stack of scopes.
#include <algorithm>
#include <optional>
#include <ranges>
#include <set>
#include <unordered_map>

#include "outputs/function.hpp"
#include "outputs/tokens.hpp"

namespace outputs {
namespace {

using semantics::trim_left;
using Scope = std::unordered_map<std::string_view, std::size_t>;

using semantics::npos;

constexpr std::string_view generic_name = "sym_name = ";

bool opens_region(std::string_view line) { return line.ends_with('{'); }
bool closes_region(std::string_view line) { return trim_left(line).starts_with('}'); }

/// The alias that a line defines, with its sigil, if it is such a line.
std::string_view alias_defined(std::string_view line) {
  if (!semantics::starts_with_any(line, {"#", "!"})) return {};
  const std::size_t end = end_of_name(line, 1);
  return line.substr(end).starts_with(" = ") ? line.substr(0, end) : "";
}

/// With --split-input-file, each piece of the output has aliases of its own.
class Aliases {
 public:
  explicit Aliases(const Lines& lines) {
    for (const std::string_view line : lines) {
      if (line.starts_with("// ---")) separators_.push_back(line.data());
      if (const std::string_view name = alias_defined(line); !name.empty()) keys_.insert(key_at(name));
    }
  }

  /// What identifies the alias that `token` names. Empty if it names none. `token` is a view into the output.
  [[nodiscard]] std::string key_of(std::string_view token) const {
    std::string key = keys_.empty() ? "" : key_at(token);
    return keys_.contains(key) ? key : "";
  }

 private:
  [[nodiscard]] std::string key_at(std::string_view token) const {
    return std::to_string(std::ranges::lower_bound(separators_, token.data()) - separators_.begin()) +
           std::string{token};
  }

  std::vector<const char*> separators_;
  std::set<std::string> keys_;
};

class MlirReader {
 public:
  MlirReader(const Aliases& aliases, Part part, Chunk lines) : aliases_(aliases), part_(std::move(part)) {
    for (const std::string_view line : lines) read(line, part_.lines.empty() ? part_.label_size : 0);
  }

  Part finish() && { return std::move(part_); }

 private:
  std::size_t add(std::string_view token) {
    const std::string name{token.substr(1)};
    const std::string key = aliases_.key_of(token);
    part_.values.push_back({semantics::is_digit(name.front()) ? "VAL" + name : name,
                            key.empty() ? names::in_mlir : names::alias, semantics::is_digit(name.back()),
                            names::anything, key});
    return part_.values.size() - 1;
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
      std::size_t end = sigil == '"' ? end_of_name(line, at) : at + 1;
      if (semantics::contains("%^#!", {&sigil, 1})) end = end_of_name(line, at + 1);
      const std::string_view token = line.substr(at, end - at);
      const bool is_subject = line.substr(end).starts_with(" = ") && trim_left(line.substr(0, at)).empty();
      if ((sigil == '#' || sigil == '!') && !aliases_.key_of(token).empty()) {
        mentions.push_back({at + 1, end, in_scope(used_aliases_, token), is_subject});
      } else if (sigil == '^' && token.size() > 1) {
        mentions.push_back({at + 1, end, in_scope(scopes_.back(), token)});
      } else if (sigil == '%' && token.size() > 1) {
        std::optional<std::size_t> value = at < definitions ? define(scopes_.back(), token) : find(token);
        if (!value) value = in_scope(opens_region(line) && !forward_.contains(token) ? inner : forward_, token);
        mentions.push_back({at + 1, end, *value, is_subject});
      }
      at = end;
    }
    part_.lines.push_back({line, std::move(mentions)});
    if (opens_region(line)) scopes_.push_back(std::move(inner));
  }

  const Aliases& aliases_;
  Part part_;
  std::vector<Scope> scopes_{1};
  Scope forward_;
  Scope used_aliases_;
};

std::optional<Heading> mlir_heading(std::string_view line) {
  if (const std::size_t at = line.find(generic_name); at != npos) {
    const std::size_t begin = at + generic_name.size();
    return Heading{Heading::Form::Keyword, std::string{unquoted(line.substr(begin, end_of_name(line, begin) - begin))}};
  }
  const std::string_view operation = opcode_of(line);
  return symbol_heading(line, operation == "func" || operation.ends_with(".func") || operation.ends_with("_func"));
}

/// If the line starts a function, a Part with only its name and `label_size` set.
std::optional<Part> function_at(std::string_view line) {
  const std::string_view text = trim_left(line);
  const std::string_view operation = unquoted(text.substr(0, end_of_name(text, 0)));
  if (!opens_region(line) || operation.find('.') == npos || operation.starts_with('.') || operation.ends_with("module"))
    return std::nullopt;
  if (semantics::contains(line, generic_name)) return Part{.name = mlir_heading(line)->name, .label_size = line.size()};
  const std::size_t at = line.find(" @");
  if (at == npos || line.substr(0, at).find('%') != npos) return std::nullopt;
  const std::size_t end = end_of_name(line, at + 2);
  return Part{.name = std::string{unquoted(line.substr(at + 2, end - at - 2))},
              .label_size = end + (line.substr(end).starts_with('(') ? 1 : 0)};
}

bool is_module(std::string_view line) {
  return semantics::starts_with_any(line, {"module ", "\"builtin.module\""}) && opens_region(line);
}

std::vector<Part> read_mlir_functions(const Lines& lines) {
  const Aliases aliases{lines};
  std::vector<Part> functions;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    std::optional<Part> function = function_at(*line);
    if (!function || function->name.empty()) continue;
    std::size_t depth = 0;
    const auto last = std::find_if(line, lines.end(), [&](std::string_view each) {
      depth += (opens_region(each) ? 1U : 0U) - (closes_region(each) ? std::size_t{1} : 0U);
      return depth == 0;
    });
    if (last == lines.end()) break;
    functions.push_back(MlirReader{aliases, std::move(*function), {line, last + 1}}.finish());
    line = last;
  }
  // A module without functions is read as a whole, so that its values are still captured.
  if (!functions.empty() || std::ranges::none_of(lines, is_module)) return functions;
  return {MlirReader{aliases, {.kind = Part::Kind::Whole}, without_empty_ends(lines)}.finish()};
}

std::vector<bool> find_mlir_noise(const Lines& lines) {
  std::vector<bool> is_noise;
  is_noise.reserve(lines.size());
  bool is_in_module = false;
  for (const std::string_view line : lines) {
    // The check of a nested `module {` would match this one, unless it has a check of its own.
    if (!is_noise.empty() && lines[is_noise.size() - 1] == "module {" && trim_left(line) == "module {")
      is_noise.back() = false;
    const bool ends_module = is_in_module && line == "}";
    is_in_module = is_module(line) || (is_in_module && !line.starts_with('}'));
    is_noise.push_back(line.empty() || line == "module {" || ends_module || line.starts_with("// ---"));
  }
  return is_noise;
}

/// Each alias is a part. So is each run of other lines, since their operations may share values.
std::vector<Part> read_mlir_definitions(const Lines& lines, const std::vector<Chunk>& chunks) {
  const Aliases aliases{lines};
  std::vector<Part> parts;
  for (Chunk chunk : chunks) {
    while (!chunk.empty()) {
      const auto is_alias = [](std::string_view line) { return !alias_defined(line).empty(); };
      const Chunk run{chunk.begin(),
                      is_alias(chunk.front()) ? chunk.begin() + 1 : std::ranges::find_if(chunk, is_alias)};
      chunk = chunk.subspan(run.size());
      Part& part = parts.emplace_back(MlirReader{aliases, {.kind = Part::Kind::Definition}, run}.finish());
      std::size_t depth = 0;
      for (OutputLine& line : part.lines) {
        // An operation that has a symbol stands by itself, so an unrelated one may come between it and the last.
        const std::size_t at = depth == 0 ? line.text.find(" @") : npos;
        if (at != npos) part.symbols.emplace_back(line.text.substr(at + 1, end_of_name(line.text, at + 2) - at - 1));
        line.is_detached = at != npos && &line != part.lines.data();
        if (closes_region(line.text) && depth > 0) --depth;
        if (opens_region(line.text) && !is_module(line.text)) ++depth;
      }
    }
  }
  return parts;
}

}  // namespace

Format mlir_format() {
  return {"mlir",  read_mlir_functions, find_mlir_noise, read_mlir_definitions,
          nullptr, mlir_heading,        closes_region,   true};
}

}  // namespace outputs
