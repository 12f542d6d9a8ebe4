// Reads assembly, and NVPTX's PTX. A function runs from the comment `-- Begin function` to `-- End function`, and so
// has its constant pools, jump tables and cold parts. Without those comments, it runs from its symbol to an end marker
// such as
// `.Lfunc_end0`. The values are the numbers in local labels and in the names of strings, and the names of blocks in
// comments. Registers are not values, because a change of register is a real change to the code.
#include <algorithm>
#include <utility>

#include "outputs/function.hpp"

namespace outputs {
namespace {

using semantics::consume;
using semantics::npos;
using semantics::starts_with_any;
using semantics::trim_left;

constexpr std::string_view begin_comment = "-- Begin function ";
constexpr std::string_view end_comment = "-- End function";

/// The name in `-- Begin function f` or `.type f,@function`; empty for any other line.
std::string_view announced_in(std::string_view line) {
  if (const std::size_t at = line.find(begin_comment); at != npos) return line.substr(at + begin_comment.size());
  line = trim_left(line);
  const bool is_function = consume(line, ".type") && (line.ends_with(",@function") || line.ends_with(",%function"));
  return is_function ? unquoted(trim_left(line.substr(0, line.rfind(',')))) : "";
}

/// The symbol that a line defines at the margin, as in `f:`; empty for any other line.
std::string_view label_on(std::string_view line) {
  const std::size_t end = line.starts_with('"') ? end_of_name(line, 0) : line.find_first_of(": \t");
  return end != npos && line.substr(end).starts_with(':') ? unquoted(line.substr(0, end)) : "";
}

/// Targets decorate the name, as in `_f`, `l_f`, `.Lf` or `_f@8`.
bool starts_function(std::string_view line, std::string_view name) {
  const std::string_view symbol = label_on(line);
  const std::size_t at = symbol.find(name);
  constexpr std::array decorations{"", "_", "@", "L", "l_", "L_", ".L", ".", "$"};
  return at != npos && std::ranges::count(decorations, symbol.substr(0, at)) > 0 &&
         (at + name.size() == symbol.size() || symbol[at + name.size()] == '@');
}

bool ends_code(std::string_view line) {
  return starts_with_any(trim_left(line), {".Lfunc_end", "Lfunc_end", ".cfi_endproc", ".size"}) ||
         line.ends_with(end_comment);
}

std::optional<Heading> assembly_heading(std::string_view line) {
  if (!semantics::contains(line, begin_comment)) return label_heading(line);
  return Heading{Heading::Form::Keyword, std::string{announced_in(line)}};
}

std::optional<Heading> ptx_heading(std::string_view line) {
  const std::size_t open = line.rfind('(');
  if (open == npos || (!semantics::contains(line, ".func ") && !semantics::contains(line, ".entry ")))
    return label_heading(line);
  const std::size_t name = line.find_last_of(" \t", open) + 1;
  return Heading{Heading::Form::Keyword, std::string{line.substr(name, open - name)}};
}

class AssemblyReader {
 public:
  AssemblyReader(Part part, Chunk lines) : part_(std::move(part)) {
    bool follows_file = false;
    for (const std::string_view line : lines) {
      // How many `.file` lines there are depends on the working folder. They come before the `.loc` that needs them.
      const bool is_file = trim_left(line).starts_with(".file\t");
      const bool is_detached = std::exchange(follows_file, is_file);
      if (is_file) continue;
      const bool is_label = part_.kind == Part::Kind::Function && part_.lines.empty();
      part_.lines.push_back({.text = line, .is_detached = is_detached});
      if (!is_label) read(line);
    }
  }

  Part finish() && { return std::move(part_); }

 private:
  void mention(std::size_t begin, std::size_t end, std::string_view id, const Value& value) {
    const std::string_view line = part_.lines.back().text;
    const bool is_subject = !label_on(line).empty() && line.find(':') == end;
    part_.mention({semantics::Offset{begin}, semantics::Offset{end}}, known_, id, value, is_subject);
  }

  /// Records the `.2` of `.L.str.2` or `l_.str.2`, or the lack of one.
  bool read_string_name(std::string_view word, std::size_t end) {
    constexpr std::string_view stem = ".str";
    const std::size_t at = word.rfind(stem);
    const std::string_view suffix = at == npos ? word : word.substr(at + stem.size());
    if (at == npos || (!suffix.empty() && (suffix.front() != '.' || suffix.find_first_not_of(".0123456789") != npos)))
      return false;
    const std::string key{word.substr(at)};
    mention(end - suffix.size(), end, key,
            {.hint = "STR" + std::string{suffix.substr(suffix.empty() ? 0 : 1)},
             .regex = names::suffix,
             .is_numbered = true,
             .key = key});
    return true;
  }

  /// Records the number in a word that is a local label or names a block: `.LBB0_3`, `Lloh2`, `%bb.4`, or `BB0_3` in a
  /// comment on a loop.
  void read_word(std::string_view line, std::size_t begin, std::size_t end) {
    const std::string_view word = line.substr(begin, end - begin);
    if (read_string_name(word, end)) return;
    std::string_view rest = word;
    const bool is_block_comment = begin > 0 && line[begin - 1] == '%' && word.starts_with("bb.");
    const bool has_prefix = consume(rest, ".L") || consume(rest, "L__") || consume(rest, "L..") || consume(rest, "L") ||
                            (starts_with_any(rest, {"lCPI", "lJTI"}) && consume(rest, "l"));
    if (!is_block_comment && !has_prefix && !starts_with_any(word, {"BB", "GCC_except_table"})) return;
    const std::size_t digits = rest.find_first_of("0123456789");
    constexpr std::array kinds{
        "BB",       "bb.",      "CPI",       "JTI",      "tmp",       "loh",        "func_begin",
        "func_end", "func_gep", "func_lep",  "pcrel_hi", "exception", "tlsdesc_hi", "label",
        "PC",       "BB_END",   "cst_begin", "cst_end",  "ttbase",    "ttbaseref",  "GCC_except_table"};
    if (digits == npos || rest.find_first_not_of("0123456789_", digits) != npos ||
        std::ranges::count(kinds, rest.substr(0, digits)) == 0)
      return;
    const std::string kind{is_block_comment ? "BLOCK" : rest.substr(0, digits)};
    const std::string_view number = rest.substr(digits);
    mention(end - number.size(), end, rest,
            {.hint = kind + std::string{number.substr(number.rfind('_') + 1)},
             .regex = number.find('_') == npos ? names::number : names::numbers,
             .is_numbered = true,
             .key = std::string{is_block_comment ? "" : rest}});
  }

  void read(std::string_view line) {
    if (constexpr std::string_view location = "\t.loc\t"; line.starts_with(location)) {
      const std::size_t end = std::min(line.find(' '), line.size());
      const std::string id = "FILE" + std::string{line.substr(location.size(), end - location.size())};
      return mention(location.size(), end, id, {.hint = id, .regex = names::number, .is_numbered = true});
    }
    // A block's label may be followed by a comment with its name in the IR, as in `.LBB0_1: # %loop`.
    const std::size_t colon = line.find(": ");
    const std::size_t sigil = colon == npos || semantics::is_blank(line.front()) ? npos : line.find(" %", colon);
    const std::string_view code =
        line.substr(0, std::min(sigil, starts_with_any(trim_left(line), {".asci", ".string"}) ? 0 : npos));
    for (std::size_t begin = 0, end = 0; begin < code.size(); begin = std::max(end, begin + 1)) {
      for (end = begin; end < code.size() && (semantics::is_word(code[end]) || code[end] == '.');) ++end;
      if (end > begin) read_word(line, begin, end);
    }
    if (sigil == npos || sigil + 2 == line.size() || line.find(' ', sigil + 1) != npos) return;
    mention(sigil + 2, line.size(), line.substr(sigil + 1), {std::string{line.substr(sigil + 2)}, names::word});
  }

  Part part_;
  std::map<std::string, std::size_t, std::less<>> known_;
};

std::vector<Part> read_assembly_functions(const Lines& lines) {
  std::vector<Part> functions;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const std::string_view name = announced_in(*line);
    if (name.empty()) continue;
    const bool has_comments = semantics::contains(*line, begin_comment);
    const auto limit = std::find_if(line + 1, lines.end(), [&](std::string_view each) {
      return has_comments ? each.ends_with(end_comment) : !announced_in(each).empty();
    });
    auto symbol = std::find_if(line, limit, [&](std::string_view each) { return starts_function(each, name); });
    if (symbol == limit && !has_comments) continue;
    if (symbol == limit) symbol = line;
    const auto end_of_code = std::find_if(symbol, limit, ends_code);
    if (has_comments ? limit == lines.end() : end_of_code == limit) continue;
    const Chunk own = has_comments ? Chunk{line, limit + 1} : Chunk{symbol, end_of_code + 1};
    functions.push_back(AssemblyReader{{.name = std::string{name},
                                        .label_size = own.front().size(),
                                        .lines_before = static_cast<std::size_t>(&*symbol - own.data()),
                                        .lines_after = static_cast<std::size_t>(&own.back() - &*end_of_code)},
                                       own}
                            .finish());
    line = has_comments ? limit : end_of_code;
  }
  return functions;
}

bool is_boilerplate(std::string_view line) {
  return starts_with_any(line, {"#",
                                ";",
                                "//",
                                "@",
                                ".file",
                                ".ident",
                                ".addrsig",
                                ".subsections_via_symbols",
                                ".build_version",
                                ".macosx_version_min",
                                ".eabi_attribute",
                                ".attribute",
                                ".syntax",
                                ".fpu",
                                ".cpu",
                                ".abiversion",
                                ".def",
                                ".scl",
                                ".endef",
                                ".type",
                                ".version",
                                ".target",
                                ".address_size"}) ||
         line == ".text" || semantics::contains(line, ".note.GNU-stack") || line.ends_with("@feat.00");
}

bool sets_section(std::string_view line) {
  return starts_with_any(trim_left(line), {".section", ".text", ".data", ".bss"});
}

std::vector<bool> find_assembly_noise(const Lines& lines) {
  std::vector<bool> is_noise;
  is_noise.reserve(lines.size());
  bool is_in_debug_section = false;
  std::string_view previous;
  for (std::string_view line : lines) {
    line = trim_left(line);
    if (sets_section(line))
      is_in_debug_section = semantics::contains(line, ".debug") || semantics::contains(line, "__DWARF");
    // Where no `.size` follows data, the empty line after it shows that there is no more.
    const bool ends_data = line.empty() && !previous.empty() && !is_noise.back() && !previous.starts_with(".size") &&
                           !previous.ends_with(';');
    is_noise.push_back(is_in_debug_section || (line.empty() && !ends_data) || is_boilerplate(line));
    previous = line;
  }
  return is_noise;
}

/// The name that a line of PTX declares, as in `.global .u32 g[4] = {1};`.
std::string_view ptx_symbol(std::string_view line) {
  line = semantics::trim_right(line.substr(0, line.find_first_of("[=;")));
  return line.starts_with('.') ? line.substr(line.find_last_of(" \t") + 1) : "";
}

std::vector<Part> read_assembly_definitions(const Lines& /*lines*/, const std::vector<Chunk>& chunks) {
  std::vector<Part> parts;
  const std::string_view* previous_end = nullptr;
  for (Chunk chunk : chunks) {
    while (!chunk.empty()) {
      const auto last = std::ranges::find_if(chunk, [](std::string_view line) {
        return line.empty() || (!semantics::is_blank(line.front()) && line.ends_with(';'));
      });
      const Chunk run{chunk.begin(), last == chunk.end() ? last : last + 1};
      chunk = chunk.subspan(run.size());
      const bool is_known = trim_left(run.front()).starts_with('.') || !label_on(run.front()).empty();
      Part part{.kind = is_known ? Part::Kind::Definition : Part::Kind::Text};
      const auto is_label = [](std::string_view line) { return !label_on(line).empty(); };
      const std::string_view* const run_end = run.data() + run.size();
      part.inherits_section = previous_end != nullptr && std::ranges::any_of(run, is_label) &&
                              std::none_of(previous_end, run_end, sets_section) &&
                              std::none_of(previous_end, run.data(), is_label);
      previous_end = run_end;
      for (const std::string_view line : run)
        part.symbols.emplace_back(label_on(line).empty() ? ptx_symbol(line) : label_on(line));
      parts.push_back(AssemblyReader{std::move(part), run}.finish());
    }
  }
  return parts;
}

/// In PTX, the first function's comment comes before all declarations, and the last comment is inside the braces.
std::vector<Part> read_ptx_functions(const Lines& lines) {
  std::vector<Part> functions;
  if (std::ranges::none_of(lines, [](std::string_view line) { return line.starts_with(".address_size"); }))
    return functions;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    const std::optional<Heading> heading = line->starts_with('.') ? ptx_heading(*line) : std::nullopt;
    if (!heading || heading->name.empty()) continue;
    const auto last = std::find_if(line, lines.end(), [](std::string_view each) { return each == "}" || each == ";"; });
    if (last == lines.end() || *last == ";") continue;
    functions.push_back(AssemblyReader{{.name = heading->name, .label_size = line->size()}, {line, last + 1}}.finish());
    line = last;
  }
  return functions;
}

}  // namespace

Format assembly_format() {
  return {"asm",
          read_assembly_functions,
          find_assembly_noise,
          read_assembly_definitions,
          [](const Lines& lines) {
            return !lines.empty() && starts_with_any(lines.front(), {"\t.file\t", "\t.text", "\t.section\t"});
          },
          assembly_heading,
          ends_code};
}

Format ptx_format() {
  return {"ptx", read_ptx_functions, find_assembly_noise, read_assembly_definitions, nullptr, ptx_heading};
}

}  // namespace outputs
