#include "report/error.hpp"

#include "report/json_parts.hpp"
#include "semantics/printable.hpp"

namespace report {

std::string render_error(const checks::UserError& error, std::string_view severity, const Style& style) {
  std::string text = style.paint(Colour::Bold, (error.location ? error.location->text() : "whycheck") + ": ") +
                     style.paint(severity == "error" ? Colour::Red : Colour::Yellow, std::string{severity} + ": ") +
                     semantics::printable(error.what()) + "\n";
  if (error.location) text += pointing_at(error.line, error.location->place.column, 2, style, Colour::Red);
  text += printable_lines(error.output, "  | ");
  return error.hint.empty() ? text : text + style.wrap(semantics::printable(error.hint), 0);
}

std::string error_document(const checks::UserError& error) {
  json::Json fields{{"code", error.code}, {"message", error.what()}, {"hint", json::text_or_null(error.hint)}};
  if (!error.output.empty()) fields["output"] = error.output;
  if (error.location) {
    fields.update({{"file", error.location->file},
                   {"line", error.location->place.line.value()},
                   {"column", error.location->place.column}});
  }
  return json::document({{"error", fields}});
}

}  // namespace report
