#include "greedy/diagnostics/message.hpp"

#include <algorithm>

#include "semantics/find.hpp"

namespace greedy {
namespace {

using semantics::Offset;
using semantics::Source;
using semantics::Span;

constexpr std::size_t tab_stop = 8;

/// Writes `cells`, repeating each one that stands under a tab of `line` up to the next tab stop.
void write_aligned(std::string& out, std::string_view cells, std::string_view line) {
  const std::size_t start = out.size();
  if (line.find('\t') == std::string_view::npos) {
    out += cells;
  } else {
    for (std::size_t at = 0; at < cells.size(); ++at) {
      const bool is_tab = at < line.size() && line[at] == '\t';
      out.append(is_tab ? tab_stop - ((out.size() - start) % tab_stop) : 1, cells[at] == '\t' ? ' ' : cells[at]);
    }
  }
  out += '\n';
}

void write_heading(Page& page, Severity severity) {
  switch (severity) {
    case Severity::Error: page.paint(colour::red, "error: "); break;
    case Severity::Remark: page.paint(colour::blue, "remark: "); break;
    case Severity::Note: page.paint(colour::grey, "note: "); break;
  }
}

}  // namespace

std::size_t column_of(const Source& source, Offset offset) {
  std::size_t start = offset.value();
  while (start > 0 && !semantics::is_line_break(source.text()[start - 1])) --start;
  return offset.value() - start + 1;
}

void write_message(Page& page, const Source& source, Span span, Severity severity, std::string_view message) {
  const std::size_t column = column_of(source, span.begin);
  page.paint(colour::bold, source.name() + ":" + std::to_string(source.line_of(span.begin).value()) + ":" +
                               std::to_string(column) + ": ");
  write_heading(page, severity);
  page.paint(colour::bold, std::string{message} + "\n");

  std::string_view line = source.text().substr(span.begin.value() - (column - 1));
  line = line.substr(0, semantics::find_either(line, '\n', '\r'));
  write_aligned(page.text, line, line);
  // A caret would be misplaced under multi-byte characters, so FileCheck prints none for such a line.
  if (std::ranges::any_of(line, [](char c) { return semantics::byte_of(c) >= 0x80; })) return;

  std::string marks(column - 1, ' ');
  marks += '^';
  marks.resize(std::max(column, std::min(line.size(), column - 1 + span.size())), '~');
  page.set_colour(colour::green);
  write_aligned(page.text, marks, line);
  page.set_colour(colour::reset);
}

void write_message(Page& page, const semantics::CheckFile& file, std::string_view at, Severity severity,
                   std::string_view message) {
  const Source& source = *file.source_of(at);
  write_message(page, source, source.span_of(at.substr(0, 0)), severity, message);
}

void write_fault(Page& page, const semantics::CheckFile& file, const semantics::Fault& fault) {
  if (file.source_of(fault.at) == nullptr) {
    page.text += fault.message + "\n";
    return;
  }
  write_message(page, file, fault.at, Severity::Error, fault.message);
  if (fault.spaced) page.text += '\n';
}

}  // namespace greedy
