#include "cli/pair.hpp"

#include <fmt/format.h>

#include "semantics/printable.hpp"

namespace cli {

using semantics::Source;

std::string Location::text() const {
  return fmt::format("{}:{}:{}", semantics::printable(file), place.line.value(), place.column);
}

Pair::Pair(Source check, const semantics::Options& options) : draft_(std::move(check), options) {
  if (draft_.is_valid()) return;
  // Faults in implicit NOTs come first, and are not what stops FileCheck.
  throw error_for(draft_.parsed().faults.back());
}

void Pair::set_input(Source input) {
  saved_input_ = std::move(input);
  input_ = {saved_input_.name(), canonical(std::string{saved_input_.text()}, file().options.blanks())};
}

std::vector<UserError> Pair::warnings() const {
  std::vector<UserError> all;
  all.reserve(draft_.parsed().faults.size());
  for (const semantics::Fault& fault : draft_.parsed().faults) all.push_back(error_for(fault));
  for (const semantics::Directive& each : file().directives) {
    if (each.implicit || each.kind == semantics::Kind::EndOfInput || each.text.begin() != each.prefix.end()) continue;
    all.push_back(error_for({each.text, "this directive has an empty pattern"}));
    all.back().hint =
        "That is an error if a line break follows. At the very end of the file, FileCheck 22 instead takes the text "
        "after the prefix as the pattern.";
  }
  return all;
}

UserError Pair::error_for(const semantics::Fault& fault) const {
  std::string_view message = fault.message;
  const bool lacks_directives = semantics::consume(message, "error: ");
  const Source* source = file().source_of(fault.at);
  const std::string where = lacks_directives ? " in " + draft_.saved().name() : " in a -D option";
  UserError error{std::string{message} + (source == nullptr ? where : ""), "syntax"};
  if (lacks_directives && draft_.saved().text().find('\0') != std::string_view::npos)
    error.hint = encoding_hint(draft_.saved());
  if (message.starts_with("Can't back-reference")) {
    error.hint =
        "A use on the line of its definition can reach only the first nine groups, and each definition and parenthesis "
        "is one. Move the use to a CHECK-SAME line.";
  }
  if (source == nullptr) return error;
  error.location = locate_view(fault.at);
  error.line = (source == &file().source() ? draft_.saved() : *source).text_of(error.location->place.line);
  return error;
}

Location Pair::locate(semantics::Offset in_input) const {
  return {input_.name(), place_in(saved_input_, input_, in_input)};
}

Location Pair::locate(semantics::DirectiveId id) const { return locate_view(directive(id).text); }

Location Pair::locate_view(std::string_view part) const {
  const Source& source = *file().source_of(part);
  return {source.name(),
          place_in(&source == &file().source() ? draft_.saved() : source, source, source.span_of(part).begin)};
}

std::string Pair::written(semantics::DirectiveId id) const {
  const semantics::Directive& found = directive(id);
  if (found.kind == semantics::Kind::EndOfInput) return "the end of the input";
  if (found.implicit) return "--implicit-check-not=" + std::string{found.text};
  return std::string{semantics::trim_right(oracle::whole_text(found))};
}

std::string encoding_hint(const Source& saved) {
  const std::string_view text = saved.text();
  const std::string name = semantics::printable(saved.name());
  const bool alternates_nul = text.size() >= 4 && ((text[1] == 0 && text[3] == 0) || (text[0] == 0 && text[2] == 0));
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || alternates_nul) {
    return name + " looks like UTF-16. FileCheck compares bytes, so it must be saved as UTF-8.";
  }
  if (text.starts_with("\xEF\xBB\xBF")) {
    return name + " starts with a byte order mark, which FileCheck reads as three ordinary bytes.";
  }
  if (text.find('\r') != std::string_view::npos && text.find('\n') == std::string_view::npos) {
    return name + " ends its lines with CR alone. To a regex, and in line numbers, it is all one line.";
  }
  return {};
}

}  // namespace cli
