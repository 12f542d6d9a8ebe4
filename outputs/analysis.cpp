// Reads what LLVM's analysis printers, such as `print<scalar-evolution>`, say of each function. A function runs from a
// heading such as `Printing analysis 'Cost Model Analysis' for function 'f':` to the next. Nothing is captured, since
// the names are those of the test's own source.
#include <algorithm>

#include "outputs/function.hpp"

namespace outputs {
namespace {

/// The function that a line is the heading of; empty for any other line.
std::string_view heading_of(std::string_view line) {
  const std::size_t at = std::min(line.rfind(" for function"), line.rfind(" for machine function"));
  if (at == semantics::npos || !semantics::is_upper(line.front())) return {};
  std::string_view name = line.substr(line.find("function", at) + std::string_view{"function"}.size());
  const bool has_colon = semantics::consume(name, ":");
  if (!semantics::consume(name, " ") || (!has_colon && !name.ends_with(':') && !name.ends_with('\''))) return {};
  if (name.ends_with(':')) name.remove_suffix(1);
  return name.size() > 2 && name.starts_with('\'') && name.ends_with('\'') ? name.substr(1, name.size() - 2) : name;
}

std::optional<Heading> analysis_heading(std::string_view line) {
  const std::string_view name = heading_of(semantics::trim(line));
  return name.empty() ? std::nullopt : std::optional{Heading{Heading::Form::Keyword, std::string{name}}};
}

std::vector<Part> read_analyses(const Lines& lines) {
  std::vector<Part> functions;
  for (const std::string_view line : lines) {
    if (const std::string_view name = heading_of(line); !name.empty())
      functions.push_back({.name = std::string{name}, .label_size = line.size(), .is_open_ended = true});
    if (!functions.empty()) functions.back().lines.push_back({line});
  }
  for (Part& function : functions) {
    while (function.lines.back().text.empty()) function.lines.pop_back();
  }
  return functions;
}

std::vector<bool> find_empty_lines(const Lines& lines) {
  std::vector<bool> is_empty;
  is_empty.reserve(lines.size());
  for (const std::string_view line : lines) is_empty.push_back(line.empty());
  return is_empty;
}

std::vector<Part> read_preamble(const Lines& /*lines*/, const std::vector<Chunk>& chunks) {
  std::vector<Part> parts;
  parts.reserve(chunks.size());
  for (const Chunk chunk : chunks) parts.push_back(literal_part(chunk, Part::Kind::Text));
  return parts;
}

}  // namespace

Format analysis_format() {
  return {"analysis", read_analyses, find_empty_lines, read_preamble, nullptr, analysis_heading};
}

}  // namespace outputs
