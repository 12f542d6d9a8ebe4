#include "checks/pair.hpp"

#include <fmt/format.h>

#include "semantics/encoding.hpp"
#include "semantics/find.hpp"
#include "semantics/printable.hpp"

namespace checks {

using semantics::Source;

Pair::Pair(Source check, const semantics::Options& options, std::string patch_path)
    : draft_(std::move(check), options), patch_path_(std::move(patch_path)) {
  if (patch_path_.empty()) patch_path_ = draft_.saved().name();
  if (draft_.is_valid()) return;
  // The last fault is the one that stops FileCheck. Any before it are in implicit NOTs, and are only reported.
  throw error_for(draft_.parsed().faults.back());
}

void Pair::set_input(Source input) {
  saved_input_ = std::move(input);
  input_ = {saved_input_.name(), canonical(std::string{saved_input_.text()}, file().options.blanks())};
}

bool Pair::set_old_input(const Source& old, semantics::Deadline deadline) {
  Source folded{old.name(), canonical(std::string{old.text()}, file().options.blanks())};
  if (!draft_.passes(folded.text(), deadline)) return false;
  old_input_ = std::move(folded);
  return true;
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
  if (const std::optional<UserError> log = error_if_log()) all.push_back(*log);
  return all;
}

std::optional<UserError> Pair::error_if_log() const {
  const std::string_view text = input_.text();
  constexpr std::string_view mark = ": error: ";
  for (std::size_t at = semantics::find(text, mark); at != semantics::npos; at = semantics::find(text, mark, at + 1)) {
    const semantics::Line line = input_.line_of(semantics::Offset{at});
    const std::string_view message = input_.text_of(line);
    if (line == input_.last_line() || (!semantics::contains(message, "string not found in input") &&
                                       !semantics::contains(message, " the previous match") &&
                                       !semantics::contains(message, "string found in input")))
      continue;
    // FileCheck quotes the failing check under its error.
    const auto is_quoted = [&](const semantics::Directive& each) {
      return each.kind != semantics::Kind::EndOfInput && !each.implicit &&
             input_.text_of(line + 1).ends_with(whole_text(each));
    };
    if (std::ranges::none_of(file().directives, is_quoted)) continue;
    return UserError{fmt::format("the input is FileCheck's own report on these checks (see its line {})", line.value()),
                     "input-is-log",
                     "A report quotes the checks, so they may match it by accident. Give the tool's output itself."};
  }
  return std::nullopt;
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
  if (message.ends_with("with variable definition or use"))
    error.hint = "End the label before its first variable, and put the rest of the line in a SAME check below it.";
  if (message.starts_with("found empty check string"))
    error.hint = "To check for an empty line, use the suffix -EMPTY. To take any line, use {{.*}} as the pattern.";
  if (source == nullptr) return error;
  const std::string_view after = source->text().substr(source->span_of(fault.at).end.value());
  if (message.starts_with("invalid regex") && after.starts_with("}}}") && semantics::contains(fault.at, "{")) {
    error.hint = "A regex ends at the first }}, so its own closing brace is cut off. Put it in parentheses: {{(" +
                 std::string{fault.at} + "})}}";
  }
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
  return std::string{semantics::trim_right(whole_text(found))};
}

UserError empty_input_error(const std::string& name) {
  UserError error{"the input '" + name + "' is empty", "empty-input"};
  error.hint = "Did the tool before it fail, or write to standard error? If no output is right, pass --allow-empty.";
  return error;
}

std::string Pair::encoding_note() const {
  if (std::string hint = encoding_hint(saved_input_); !hint.empty()) return hint;
  if (!draft_.saved().text().starts_with(semantics::byte_order_mark)) {
    if (std::string hint = encoding_hint(draft_.saved()); !hint.empty()) return hint;
  }
  std::string patterns;
  for (const semantics::Directive& each : file().directives) patterns.append(each.text).append("\n");
  const semantics::Encoding ours = semantics::encoding_of(patterns);
  const semantics::Encoding theirs = ours == semantics::Encoding::Ascii ? ours : semantics::encoding_of(input_.text());
  if (ours == theirs || theirs == semantics::Encoding::Ascii) return {};
  const bool is_ours = ours == semantics::Encoding::Other;
  return fmt::format(
      "{} is not in UTF-8, but perhaps in Latin-1, and {} is. FileCheck compares bytes, so their accented letters "
      "differ.",
      semantics::printable(is_ours ? draft_.saved().name() : input_.name()),
      semantics::printable(is_ours ? input_.name() : draft_.saved().name()));
}

}  // namespace checks
