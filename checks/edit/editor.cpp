#include "checks/edit/editor.hpp"

#include <algorithm>

#include "checks/edit/comments.hpp"

namespace checks {

using semantics::Line;
using semantics::Splice;

Splice Editor::replace(std::string_view part, std::string text) const {
  const semantics::Span span = saved_->span_of(part);
  return {span.begin.value(), span.end.value(), std::move(text)};
}

Splice Editor::insert_above(Line line, std::string lines) const {
  return {start_of(line), start_of(line), std::move(lines)};
}

Splice Editor::remove(Line line) const { return {start_of(line), start_of(line + 1), ""}; }

Splice Editor::remove_comment(std::string_view directive, bool keeps_line) const {
  std::string_view lead = semantics::trim_right(lead_of(directive));
  const std::string marker{semantics::trim(comment_lead(lead_of(directive)))};
  const Line line = saved_->line_of(saved_->span_of(directive).begin);
  const bool has_code = semantics::trim_left(lead) != marker;
  if (!has_code && !keeps_line) return remove(line);
  if (has_code) lead = semantics::trim_right(lead.substr(0, lead.size() - marker.size()));
  const std::string_view whole = saved_->text_of(line);
  return replace({lead.end(), whole.end() - (whole.ends_with('\r') ? 1 : 0)}, "");
}

std::string_view Editor::line_end(Line line) const {
  // If the last line has no line end, go by the line before it.
  const bool is_open = line > Line{1} && line >= saved_->last_line() && !saved_->text().ends_with('\n');
  return saved_->text_of(is_open ? saved_->last_line() - 1 : line).ends_with('\r') ? "\r\n" : "\n";
}

std::string_view Editor::lead_of(std::string_view part) const {
  const semantics::Offset begin = saved_->span_of(part).begin;
  return slice(saved_->text(), semantics::Span{semantics::Offset{start_of(saved_->line_of(begin))}, begin});
}

semantics::Source Editor::apply(std::vector<Splice> splices) const {
  return {saved_->name(), spliced(saved_->text(), std::move(splices))};
}

/// The offset of a line's first byte. Line 1 starts after any byte order mark, so that no edit displaces the mark.
std::size_t Editor::start_of(Line line) const {
  using semantics::byte_order_mark;
  const std::size_t first = saved_->text().starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  return line > saved_->last_line() ? saved_->text().size() : std::max(first, saved_->span_of(line).begin.value());
}

}  // namespace checks
