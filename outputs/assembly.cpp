// Reads functions from assembly. A function runs from its symbol's line to an end marker such as `.Lfunc_end0`. Its
// values are the numbers in local labels, and the names of blocks in comments. Registers are not values, because a
// change of register is a real change to the code.
#include <algorithm>
#include <map>

#include "outputs/function.hpp"
#include "semantics/text.hpp"

namespace outputs {
namespace {

using semantics::consume;

using semantics::npos;

/// The name in `-- Begin function f` or `.type f,@function`; empty for any other line.
std::string_view announced_in(std::string_view line) {
  constexpr std::string_view comment = "-- Begin function ";
  if (const std::size_t at = line.find(comment); at != npos) return line.substr(at + comment.size());
  line = semantics::trim_left(line);
  const bool is_function = consume(line, ".type") && (line.ends_with(",@function") || line.ends_with(",%function"));
  return is_function ? unquoted(semantics::trim_left(line.substr(0, line.rfind(',')))) : "";
}

bool starts_function(std::string_view line, std::string_view name) {
  const std::size_t end = line.starts_with('"') ? end_of_name(line, 0) : line.find(':');
  if (end == npos || !line.substr(end).starts_with(':')) return false;
  std::string_view symbol = unquoted(line.substr(0, end));
  return symbol == name || ((consume(symbol, "_") || consume(symbol, ".L")) && symbol == name);
}

bool ends_function(std::string_view line) {
  line = semantics::trim_left(line);
  return line.starts_with(".Lfunc_end") || line.starts_with("Lfunc_end") || line.starts_with(".cfi_endproc") ||
         line.starts_with(".size") || line.ends_with("-- End function");
}

class AssemblyReader {
 public:
  AssemblyReader(std::string_view name, std::span<const std::string_view> lines)
      : function_{std::string{name}, {{lines.front()}}, lines.front().size()} {
    for (const std::string_view line : lines.subspan(1)) read(line);
  }

  Function finish() && { return std::move(function_); }

 private:
  void mention(std::size_t begin, std::size_t end, const std::string& key, const Value& value) {
    const auto [entry, is_new] = known_.try_emplace(key, function_.values.size());
    if (is_new) function_.values.push_back(value);
    function_.lines.back().mentions.push_back({begin, end, entry->second});
  }

  /// Records the number in a word that is a local label or names a block: `.LBB0_3`, `Lloh2`, `%bb.4`, or `BB0_3` in a
  /// comment on a loop.
  void read_word(std::string_view line, std::size_t begin, std::size_t end) {
    const std::string_view word = line.substr(begin, end - begin);
    std::string_view rest = word;
    const bool is_block_comment = begin > 0 && line[begin - 1] == '%' && word.starts_with("bb.");
    if (!is_block_comment && !consume(rest, ".L") && !consume(rest, "L") && !consume(rest, "l") &&
        !word.starts_with("BB"))
      return;
    if (word.starts_with('l') && !rest.starts_with("CPI") && !rest.starts_with("JTI")) return;
    const std::size_t digits = rest.find_first_of("0123456789");
    constexpr std::array kinds{"BB",         "bb.",      "CPI",      "JTI",       "tmp",        "loh",
                               "func_begin", "func_end", "pcrel_hi", "exception", "tlsdesc_hi", "label"};
    if (digits == npos || rest.find_first_not_of("0123456789_", digits) != npos ||
        std::ranges::count(kinds, rest.substr(0, digits)) == 0)
      return;
    const std::string kind{is_block_comment ? "BLOCK" : rest.substr(0, digits)};
    const std::string_view number = rest.substr(digits);
    mention(end - number.size(), end, std::string{rest},
            {kind + std::string{number.substr(number.rfind('_') + 1)},
             number.find('_') == npos ? names::number : names::numbers, true});
  }

  void read(std::string_view line) {
    function_.lines.push_back({line});
    // A block's label may be followed by a comment with its name in the IR, as in `.LBB0_1: # %loop`.
    const std::size_t colon = line.find(": ");
    const std::size_t sigil = colon == npos || semantics::is_blank(line.front()) ? npos : line.find(" %", colon);
    const std::string_view code = line.substr(0, sigil);
    for (std::size_t begin = 0, end = 0; begin < code.size(); begin = std::max(end, begin + 1)) {
      for (end = begin; end < code.size() && (semantics::is_word(code[end]) || code[end] == '.');) ++end;
      if (end > begin) read_word(line, begin, end);
    }
    if (sigil == npos || sigil + 2 == line.size() || line.find(' ', sigil + 1) != npos) return;
    const std::string name{line.substr(sigil + 2)};
    mention(sigil + 2, line.size(), "%" + name, {name, names::word});
  }

  Function function_;
  std::map<std::string, std::size_t> known_;
};

}  // namespace

std::vector<Function> read_assembly(const Lines& lines) {
  std::vector<Function> functions;
  std::string_view name;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (name.empty()) name = announced_in(*line);
    if (name.empty() || !starts_function(*line, name)) continue;
    const auto last = std::find_if(line, lines.end(), ends_function);
    if (last == lines.end()) break;
    functions.push_back(AssemblyReader{std::exchange(name, {}), {line, last + 1}}.finish());
    line = last;
  }
  return functions;
}

}  // namespace outputs
