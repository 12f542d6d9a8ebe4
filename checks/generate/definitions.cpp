#include "checks/generate/definitions.hpp"

#include <algorithm>
#include <array>

#include "checks/generate/options.hpp"
#include "outputs/function.hpp"

namespace checks::generate {
namespace {

using semantics::consume;
using semantics::Line;

using semantics::npos;

/// The name of the function that `line` defines, or an empty string. In IR and MLIR it is the first `@name(`, and in
/// MIR it follows `name:`. In C and the like, it is the word before the first parenthesis.
std::string_view name_defined_in(std::string_view line) {
  constexpr std::array statements{"declare ", "return", "if ",   "if(",     "for ",      "for(", "while", "switch",
                                  "else",     "call ",  "tail ", "invoke ", "func.call", "%",    "#",     "}"};
  if (std::ranges::any_of(statements, [&](const char* start) { return line.starts_with(start); })) return {};
  if (consume(line, "name: ")) return semantics::trim(line);
  if (const std::size_t at = line.find('@'); at != npos) {
    const std::size_t end = outputs::end_of_name(line, at + 1);
    return semantics::trim_left(line.substr(end)).starts_with('(')
               ? outputs::unquoted(line.substr(at + 1, end - at - 1))
               : "";
  }
  if (line.starts_with("__attribute__")) line.remove_prefix(std::min(line.find(")) ") + 1, line.size()));
  const std::string_view head = semantics::trim_right(line.substr(0, line.find('(')));
  const bool is_statement = line.find(';', head.size()) < line.find('{', head.size());
  if (head.size() == line.size() || is_statement || head.find('=') != npos) return {};
  return {std::find_if_not(head.rbegin(), head.rend(), [](char c) { return semantics::is_word(c) || c == '~'; }).base(),
          head.end()};
}

/// Tracks block comments and raw strings across lines. `closer` is the text that would end the one that is open, or
/// empty if none is. It is updated to the state after `line`.
void follow_quotes(std::string_view line, std::string& closer) {
  while (!line.empty()) {
    if (!closer.empty() && consume(line, closer)) {
      closer.clear();
    } else if (closer.empty() && consume(line, "/*")) {
      closer = "*/";
    } else if (closer.empty() && consume(line, "R\"")) {
      closer = ")" + std::string{line.substr(0, line.find('('))} + "\"";
    } else if (closer.empty() && line.starts_with("//")) {
      return;
    } else {
      line.remove_prefix(closer.empty() && line.starts_with('"') ? outputs::end_of_name(line, 0) : 1);
    }
  }
}

}  // namespace

Definitions::Definitions(const semantics::Source& test, std::string_view comment) {
  std::string closer;
  Line heading;  // The first of the lines just above that must stay attached to a definition, or 0.
  bool is_continued = false;
  for (const Line line : ids_between(Line{1}, test.last_line() + 1)) {
    std::string_view text = semantics::trim_left(test.text_of(line));
    text = text.substr(0, text.find_last_not_of(" \t\r") + 1);
    const bool is_comment = !comment.empty() && text.starts_with(comment);
    const bool is_code =
        !std::exchange(is_continued, text.ends_with('\\')) && !is_comment && closer.empty() && !text.starts_with("/*");
    if (!is_comment && comment == "//") follow_quotes(text, closer);
    if (const std::string_view name = is_code ? name_defined_in(text) : ""; !name.empty()) {
      // By LLVM's convention, checks go just below a `define` line in IR, and above the definition in other languages.
      const bool is_inside = text.starts_with("define ") && text.ends_with('{');
      places_[std::string{name}].push_back(is_inside ? line + 1 : heading == Line{} ? line : heading);
    }
    // Checks must not separate a definition from a return type or `template <...>` on the line above, or from a comment
    // like `expected-error @+1`.
    const bool is_heading = is_code ? !text.empty() && !text.starts_with('#') && text.find_first_of(";{}=:") == npos
                                    : is_comment && text.find("@+") != npos;
    if (!is_heading) heading = {};
    // In MIR, `---` starts a function's document, and a comment above it could fall inside the body before.
    if ((is_heading && heading == Line{}) || text == "---") heading = line;
  }
}

std::optional<Line> Definitions::place_for(std::string_view symbol, Line from) const {
  for (const std::string& name : {std::string{symbol}, plain_name(symbol)}) {
    const auto places = places_.find(name);
    if (places == places_.end()) continue;
    if (const auto place = std::ranges::lower_bound(places->second, from); place != places->second.end()) return *place;
  }
  return std::nullopt;
}

}  // namespace checks::generate
