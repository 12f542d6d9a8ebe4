#include "outputs/function.hpp"

#include <algorithm>

#include "semantics/lines.hpp"
#include "semantics/source.hpp"

namespace outputs {

std::string Function::shape() const {
  std::string text;
  for (const OutputLine& line : lines) {
    std::size_t at = line.text.size() - semantics::trim_left(line.text).size();
    for (const Mention& mention : line.mentions) {
      text.append(line.text.substr(at, mention.begin - at)).append("\r" + std::to_string(mention.value) + "\r");
      at = mention.end;
    }
    text.append(semantics::trim_right(line.text.substr(at))).append("\n");
  }
  return canonical(std::move(text), semantics::Blanks::Fold);
}

std::vector<Function> read_text(const Lines& lines) {
  const auto has_text = [](std::string_view line) { return !line.empty(); };
  const auto first = std::ranges::find_if(lines, has_text);
  if (first == lines.end()) return {};
  Function whole;
  for (const std::string_view line :
       std::ranges::subrange{first, std::find_if(lines.rbegin(), lines.rend(), has_text).base()})
    whole.lines.push_back({line});
  return {whole};
}

std::vector<Function> read_functions(std::string_view output, std::string_view format) {
  Lines lines = semantics::lines_of(output);
  for (std::string_view& line : lines) {
    if (line.ends_with('\r')) line.remove_suffix(1);
  }
  for (const Format& each : formats) {
    std::vector<Function> functions =
        format.empty() || format == each.name ? each.read(lines) : std::vector<Function>{};
    if (!functions.empty()) return functions;
  }
  return {};
}

std::size_t end_of_name(std::string_view line, std::size_t at) {
  if (at < line.size() && line[at] == '"') {
    for (++at; at < line.size() && line[at] != '"';) at += line[at] == '\\' ? 2U : 1U;
    return std::min(at + 1, line.size());
  }
  while (at < line.size() && (semantics::is_word(line[at]) || line[at] == '.' || line[at] == '$' || line[at] == '-'))
    ++at;
  return at;
}

std::string_view unquoted(std::string_view name) {
  return name.size() > 1 && name.starts_with('"') ? name.substr(1, name.size() - 2) : name;
}

}  // namespace outputs
