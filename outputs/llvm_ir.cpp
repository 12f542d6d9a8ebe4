// Reads LLVM IR. A function runs from `define` to `}`, and each other line is a definition. The values are local values
// and blocks, numbered metadata and attribute groups, and private globals such as `@.str.1`.
#include <algorithm>
#include <unordered_set>

#include "outputs/function.hpp"
#include "outputs/tokens.hpp"

namespace outputs {
namespace {

using semantics::Offset;
using semantics::starts_with_any;
using Names = std::unordered_set<std::string_view>;

/// The name in `%name = ` or `@name = `, without its sigil, if the line starts so.
std::string_view name_defined(std::string_view line, char sigil) {
  line = semantics::trim_left(line);
  if (!line.starts_with(sigil)) return {};
  const std::size_t end = end_of_name(line, 1);
  return line.substr(end).starts_with(" = ") ? line.substr(1, end - 1) : "";
}

std::string_view word_before(std::string_view line, std::size_t at) {
  const std::string_view head = semantics::trim_right(line.substr(0, at));
  return head.substr(head.find_last_of(" (") + 1);
}

/// The first `@name` on a line, outside strings.
std::string_view first_symbol(std::string_view line) {
  std::size_t at = 0;
  while (at < line.size() && line[at] != '@') at = std::max(at + 1, end_of_name(line, at));
  return at < line.size() ? line.substr(at, end_of_name(line, at + 1) - at) : line.substr(line.size());
}

struct Module {
  explicit Module(const Lines& lines) {
    for (const std::string_view line : lines) {
      if (line.starts_with('%') && semantics::contains(line, " = type ")) types.insert(name_defined(line, '%'));
      if (line.starts_with('@') && semantics::contains(line, " = private "))
        private_globals.insert(name_defined(line, '@'));
    }
  }

  Names types;
  Names private_globals;
};

class IrReader {
 public:
  IrReader(const Module& module, Part part, Chunk lines) : module_(module), part_(std::move(part)) {
    for (const std::string_view line : lines.subspan(1)) {
      if (const std::size_t end = end_of_name(line, 0); line.substr(end).starts_with(':'))
        blocks_.insert(line.substr(0, end));
      if (!module.types.empty()) results_.insert(name_defined(line, '%'));
    }
    for (const std::string_view line : lines) read(line, part_.lines.empty() ? part_.label_size : 0);
  }

  Part finish() && { return std::move(part_); }

 private:
  [[nodiscard]] bool is_in_signature() const { return part_.lines.size() == 1; }

  /// Whether this `%name` is a type. A value can share its name with a type, and then the context decides: a type
  /// follows a word such as `alloca`, or is followed by a value, as in `%T %x`.
  [[nodiscard]] bool is_type(std::string_view line, std::size_t begin, std::size_t end) const {
    const std::string_view name = line.substr(begin, end - begin);
    if (part_.kind != Part::Kind::Function) return true;
    if (!module_.types.contains(name)) return false;
    if (!is_in_signature() && !results_.contains(name) && !blocks_.contains(name) &&
        !known_.contains(line.substr(begin - 1, name.size() + 1)))
      return true;
    constexpr std::array before_types{"alloca", "load", "atomic", "volatile", "getelementptr", "inbounds",
                                      "nuw",    "nusw", "to",     "x",        "landingpad",    ""};
    const std::string_view rest = line.substr(end);
    const std::string_view before = word_before(line, begin - 1);
    if (rest.starts_with(" = ") || before == "label") return false;
    const bool is_in_braces =
        std::ranges::count(line.substr(0, begin), '{') > std::ranges::count(line.substr(0, begin), '}');
    if (std::ranges::count(before_types, before) > 0 ||
        (is_in_braces && (before.ends_with(',') || before.ends_with('{'))))
      return true;
    return starts_with_any(rest, {" ", "*"}) && !starts_with_any(rest, {" ]", " to ", " unwind "});
  }

  void mention(std::size_t begin, std::size_t end, std::string_view id, const Value& value) {
    const std::string_view line = part_.lines.back().text;
    const std::string_view before = semantics::trim_left(line.substr(0, begin));
    const bool is_subject =
        (before.size() <= 1 || before == "attributes #") && starts_with_any(line.substr(end), {" = ", ":"});
    part_.mention({Offset{begin}, Offset{end}}, known_, id, value, is_subject);
  }

  /// `begin` is past any `%`. The capture of a value takes in the `%`, as in LLVM's tests. That of a block cannot,
  /// since its label has none.
  void mention_local(std::string_view line, std::size_t begin, std::size_t end) {
    const std::string_view name = line.substr(begin, end - begin);
    const std::string id = "%" + std::string{name};
    const bool is_numbered = semantics::is_digit(name.front());
    const bool is_block = blocks_.contains(name);
    Value value{(is_numbered ? (is_block ? "BB" : "TMP") : "") + std::string{unquoted(name)}, names::maybe_quoted,
                is_numbered};
    value.is_block = is_block;
    if (name.starts_with('"')) return mention(begin, end, id, value);
    value.regex = is_in_signature() ? names::argument : names::value;
    if (is_block) value.regex = names::plain;
    value.loose_regex = is_block ? names::anything : names::any_value;
    mention(is_block ? begin : begin - 1, end, id, value);
  }

  void mention_metadata(std::string_view line, std::size_t at, std::size_t end) {
    const std::string_view kind = word_before(line, at);
    const bool is_attachment =
        kind.starts_with('!') && kind.size() > 1 && semantics::is_letter(kind[1]) && !kind.ends_with(',');
    const std::string lead{is_attachment ? kind.substr(std::max(kind.rfind('.') + 1, std::size_t{1})) : "META"};
    const std::string id{line.substr(at, end - at)};
    mention(at, end, id, {.hint = lead + id.substr(1), .regex = names::metadata, .is_numbered = true, .key = id});
  }

  void mention_global(std::string_view line, std::size_t at, std::size_t end) {
    const std::string id{line.substr(at, end - at)};
    if (id.front() == '#')
      return mention(at + 1, end, id,
                     {.hint = "ATTR" + id.substr(1), .regex = names::number, .is_numbered = true, .key = id});
    const bool is_numbered = semantics::is_digit(id[1]);
    mention(at + 1, end, id,
            {(is_numbered ? "GLOB" : "") + id.substr(1), id[1] == '"' ? names::maybe_quoted : names::plain, is_numbered,
             names::anything, id});
  }

  void read(std::string_view line, std::size_t at) {
    part_.lines.push_back({line});
    if (const std::size_t end = end_of_name(line, 0);
        !is_in_signature() && end > 0 && line.substr(end).starts_with(':')) {
      mention_local(line, 0, end);
      // The comment after a label lists its predecessors, which the branches say already.
      if (end + 1 < line.size()) mention(end + 1, line.size(), "", {"", names::anything});
      return;
    }
    while (at < line.size()) {
      const char sigil = line[at];
      const std::size_t begin = sigil == '"' ? at : at + 1;
      const std::size_t end = semantics::contains("\"%!@#", {&sigil, 1}) ? end_of_name(line, begin) : begin;
      const bool is_number = end > begin && semantics::is_digit(line[begin]);
      if (sigil == '%' && end > begin && !is_type(line, begin, end)) mention_local(line, begin, end);
      if (sigil == '!' && is_number) mention_metadata(line, at, end);
      if ((sigil == '#' && is_number) ||
          (sigil == '@' && end > begin && module_.private_globals.contains(line.substr(begin, end - begin))))
        mention_global(line, at, end);
      at = end;
    }
  }

  const Module& module_;
  Part part_;
  Names blocks_;
  Names results_;
  std::map<std::string, std::size_t, std::less<>> known_;
};

std::vector<Part> read_ir_functions(const Lines& lines) {
  const Module module{lines};
  std::vector<Part> functions;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (!line->starts_with("define ") || !line->ends_with('{')) continue;
    const auto last = std::find(line, lines.end(), "}");
    if (last == lines.end()) break;
    const std::string_view symbol = first_symbol(*line);
    if (symbol.size() < 2) continue;
    const auto end = static_cast<std::size_t>(symbol.end() - line->begin());
    functions.push_back(
        IrReader{module,
                 {.name = std::string{unquoted(symbol.substr(1))}, .label_size = std::min(end + 1, line->size())},
                 {line, last + 1}}
            .finish());
    line = last;
  }
  return functions;
}

std::vector<bool> find_ir_noise(const Lines& lines) {
  Names about_the_compiler;
  for (std::string_view line : lines) {
    if (!starts_with_any(line, {"!llvm.ident = ", "!llvm.commandline = "})) continue;
    for (std::size_t at = line.find("{!"); at != semantics::npos; at = line.find(" !", at + 1))
      about_the_compiler.insert(line.substr(at + 2, end_of_name(line, at + 2) - at - 2));
  }
  std::vector<bool> is_noise;
  is_noise.reserve(lines.size());
  for (const std::string_view line : lines) {
    is_noise.push_back(
        line.empty() || about_the_compiler.contains(name_defined(line, '!')) ||
        starts_with_any(line, {";", "source_filename = ", "target ", "!llvm.ident = ", "!llvm.commandline = "}));
  }
  return is_noise;
}

std::vector<Part> read_ir_definitions(const Lines& lines, const std::vector<Chunk>& chunks) {
  const Module module{lines};
  std::vector<Part> parts;
  for (const Chunk chunk : chunks) {
    bool follows_text = false;
    for (const std::string_view& line : chunk) {
      const bool is_known =
          starts_with_any(line, {"@", "%", "$", "!", "^", "attributes #", "declare ", "module asm ", "uselistorder"});
      if (std::exchange(follows_text, !is_known) && !is_known) {
        parts.back().lines.push_back({line});
      } else if (!is_known) {
        parts.push_back(literal_part({&line, 1}, Part::Kind::Text));
      } else {
        Part part{.kind = Part::Kind::Definition, .is_unordered = starts_with_any(line, {"!", "attributes #"})};
        part.symbols.emplace_back(line.starts_with("declare ") ? first_symbol(line) : line.substr(0, line.find(" = ")));
        parts.push_back(IrReader{module, std::move(part), {&line, 1}}.finish());
      }
    }
  }
  return parts;
}

}  // namespace

Format llvm_ir_format() {
  return {"ir",
          read_ir_functions,
          find_ir_noise,
          read_ir_definitions,
          [](const Lines& lines) {
            return !lines.empty() && starts_with_any(lines.front(), {"; ModuleID = ", "source_filename = "});
          },
          [](std::string_view line) { return symbol_heading(line, opcode_of(line) == "define"); },
          [](std::string_view line) { return line.starts_with('}'); },
          true};
}

}  // namespace outputs
