// Reads machine IR, as `llc -stop-after` and `-run-pass` print it. It is YAML: a copy of the LLVM IR, and then one
// document for each function. The values are virtual registers and metadata numbers.
#include <algorithm>

#include "outputs/function.hpp"

namespace outputs {
namespace {

using semantics::Offset;
using semantics::starts_with_any;

/// Whether a key of a function's document holds something that its body refers to.
bool is_checked_section(std::string_view line) {
  return starts_with_any(line, {"body:", "constants:", "jumpTable:", "stack:", "fixedStack:"}) && !line.ends_with("[]");
}

/// LLVM's script names a register after the instruction that defines it.
std::string register_hint(std::string_view line, std::size_t at) {
  const std::size_t equals = line.find(" = ");
  std::string_view rest = equals != semantics::npos && at < equals ? line.substr(equals + 3) : "";
  while (!rest.empty() && !semantics::is_upper(rest.front()))
    rest.remove_prefix(std::min(rest.find(' '), rest.size() - 1) + 1);
  semantics::consume(rest, "G_");
  return rest.empty() ? "REG" : std::string{rest.substr(0, rest.find(' '))};
}

std::optional<Heading> machine_heading(std::string_view line) {
  line = semantics::trim(line);
  if (!semantics::consume(line, "name: ")) return std::nullopt;
  std::string_view name = unquoted(semantics::trim(line));
  if (name.size() > 2 && name.starts_with('\'')) name = name.substr(1, name.size() - 2);
  return Heading{Heading::Form::Keyword, std::string{name}};
}

void read_body_line(Part& function, std::map<std::string, std::size_t, std::less<>>& known) {
  const std::string_view line = function.lines.back().text;
  for (std::size_t at = 0; at + 1 < line.size();) {
    const char sigil = line[at];
    if ((sigil != '%' && sigil != '!') || !semantics::is_digit(line[at + 1])) {
      at = sigil == '"' ? end_of_name(line, at) : at + 1;
      continue;
    }
    const std::size_t end = std::min(line.find_first_not_of("0123456789", at + 1), line.size());
    const std::string_view name = line.substr(at, end - at);
    function.mention({Offset{at}, Offset{end}}, known, name,
                     sigil == '%' ? Value{register_hint(line, at), names::numbered_register, true}
                                  : Value{"META" + std::string{name.substr(1)}, names::metadata, true});
    at = end;
  }
}

std::vector<Part> read_machine_functions(const Lines& lines) {
  std::vector<Part> functions;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (!line->starts_with("name: ") || line == lines.begin() || *(line - 1) != "---") continue;
    const auto last = std::find(line, lines.end(), "...");
    if (last == lines.end() ||
        std::none_of(line, last, [](std::string_view each) { return each.starts_with("body:"); }))
      continue;
    Part& function = functions.emplace_back(
        Part{.name = machine_heading(*line).value_or(Heading{}).name, .lines = {{*line}}, .label_size = line->size()});
    std::map<std::string, std::size_t, std::less<>> known;
    std::string_view section;
    for (const std::string_view each : Chunk{line + 1, last + 1}) {
      if (!each.empty() && semantics::is_letter(each.front())) section = each;
      if (!is_checked_section(section)) continue;
      function.lines.push_back({each});
      if (section.starts_with("body:")) read_body_line(function, known);
    }
    line = last;
  }
  return functions;
}

/// Of the copy of the IR, only the globals matter to the machine code.
std::vector<bool> find_machine_noise(const Lines& lines) {
  std::vector<bool> is_noise;
  is_noise.reserve(lines.size());
  bool is_in_document = false;
  for (const std::string_view line : lines) {
    is_in_document = is_in_document || line.starts_with("---");
    is_noise.push_back(line.empty() || (is_in_document && !line.starts_with("  @")));
    is_in_document = is_in_document && line != "...";
  }
  return is_noise;
}

std::vector<Part> read_machine_definitions(const Lines& /*lines*/, const std::vector<Chunk>& chunks) {
  std::vector<Part> parts;
  for (const Chunk chunk : chunks) {
    for (const std::string_view& line : chunk) {
      parts.push_back(literal_part({&line, 1}, line.starts_with("  @") ? Part::Kind::Definition : Part::Kind::Text));
      parts.back().symbols.emplace_back(semantics::trim_left(line.substr(0, line.find(" = "))));
    }
  }
  return parts;
}

}  // namespace

Format machine_ir_format() {
  return {"mir",
          read_machine_functions,
          find_machine_noise,
          read_machine_definitions,
          nullptr,
          machine_heading,
          [](std::string_view line) { return line == "..."; },
          true};
}

}  // namespace outputs
