#include "outputs/function.hpp"

#include <algorithm>
#include <optional>

#include "semantics/lines.hpp"
#include "semantics/source.hpp"

namespace outputs {

namespace {

Lines lines_without_cr(std::string_view output) {
  Lines lines = semantics::lines_of(output);
  for (std::string_view& line : lines) {
    if (line.ends_with('\r')) line.remove_suffix(1);
  }
  return lines;
}

/// The first format that suits the output, and its functions.
std::optional<Functions> detect(const Lines& lines, std::string_view name) {
  std::vector<Format> allowed = formats();
  std::erase_if(allowed, [&](const Format& format) { return !name.empty() && format.name != name; });
  for (const Format& format : allowed) {
    if (format.name == "text") {
      const auto empty = std::ranges::find_if(
          allowed, [&](const Format& each) { return each.is_empty_module != nullptr && each.is_empty_module(lines); });
      if (empty != allowed.end()) return Functions{*empty};
    }
    std::vector<Part> functions = format.read_functions(lines);
    if (!functions.empty() || (!name.empty() && format.is_empty_module != nullptr && format.is_empty_module(lines)))
      return Functions{format, std::move(functions)};
  }
  return std::nullopt;
}

void number_lines(const Lines& lines, std::vector<Part>& parts) {
  for (Part& part : parts) {
    const OutputLine* previous = nullptr;
    for (OutputLine& line : part.lines) {
      const auto found = std::ranges::lower_bound(lines, line.text.data(), {}, &std::string_view::data);
      line.number = semantics::Line{static_cast<std::size_t>(found - lines.begin()) + 1};
      line.is_detached = line.is_detached || (previous != nullptr && previous->number + 1 != line.number);
      previous = &line;
    }
  }
}

}  // namespace

std::string Part::shape() const {
  std::string text = inherits_section ? "\r" : "";
  for (const OutputLine& line : lines) {
    std::size_t at = line.text.size() - semantics::trim_left(line.text).size();
    if (line.is_detached) text += "\r\n";
    for (const Mention& mention : line.mentions) {
      const Value& value = values[mention.value];
      text.append(line.text.substr(at, mention.begin - at)).append("\r");
      text.append(value.is_global ? value.hint + (value.is_bound ? "" : ":") : std::to_string(mention.value))
          .append("\r");
      at = mention.end;
    }
    text.append(semantics::trim_right(line.text.substr(at))).append("\n");
  }
  return canonical(std::move(text), semantics::Blanks::Fold);
}

void Part::mention(semantics::Span span, std::map<std::string, std::size_t, std::less<>>& known, std::string_view id,
                   const Value& value, bool is_subject) {
  auto entry = known.find(id);
  if (entry == known.end()) {
    entry = known.emplace(id, values.size()).first;
    values.push_back(value);
  }
  lines.back().mentions.push_back({span.begin.value(), span.end.value(), entry->second, is_subject});
}

Format text_format() {
  const auto read = [](const Lines& lines) {
    const Chunk text = without_empty_ends(lines);
    return text.empty() ? std::vector<Part>{} : std::vector{literal_part(text, Part::Kind::Whole)};
  };
  return {"text",
          read,
          [](const Lines& lines) { return std::vector(lines.size(), true); },
          [](const Lines&, const std::vector<Chunk>&) { return std::vector<Part>{}; },
          nullptr,
          label_heading};
}

std::vector<Format> formats() {
  return {machine_ir_format(), llvm_ir_format(),  mlir_format(), ptx_format(),
          assembly_format(),   analysis_format(), text_format()};
}

Functions read_functions(std::string_view output, std::string_view format) {
  return detect(lines_without_cr(output), format).value_or(Functions{text_format()});
}

Listing read_listing(std::string_view output, std::string_view format) {
  const Lines lines = lines_without_cr(output);
  auto found = detect(lines, format);
  if (!found) return {};
  Listing listing{std::move(found->parts), {}};
  number_lines(lines, listing.parts);
  std::vector<bool> is_in_function(lines.size());
  for (const Part& part : listing.parts) {
    for (const OutputLine& line : part.lines) is_in_function[line.number.value() - 1] = true;
  }
  const std::vector<bool> is_noise = found->format.find_noise(lines);
  std::vector<Chunk> chunks;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (is_in_function[at] || !is_noise[at]) listing.lines_to_check.emplace_back(at + 1);
    if (is_in_function[at] || is_noise[at]) continue;
    if (chunks.empty() || &chunks.back().back() + 1 != &lines[at]) chunks.emplace_back(&lines[at], 0);
    chunks.back() = {chunks.back().data(), chunks.back().size() + 1};
  }
  std::vector<Part> definitions = found->format.read_definitions(lines, chunks);
  number_lines(lines, definitions);
  std::ranges::move(definitions, std::back_inserter(listing.parts));
  std::ranges::stable_sort(listing.parts, {}, [](const Part& part) { return part.lines.front().number; });
  return listing;
}

Part literal_part(Chunk lines, Part::Kind kind) {
  Part part{.kind = kind};
  for (const std::string_view line : lines) part.lines.push_back({line});
  return part;
}

Chunk without_empty_ends(const Lines& lines) {
  Chunk text = lines;
  while (!text.empty() && text.front().empty()) text = text.subspan(1);
  while (!text.empty() && text.back().empty()) text = text.first(text.size() - 1);
  return text;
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
