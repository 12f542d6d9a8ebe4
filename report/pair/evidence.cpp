#include "report/pair/evidence.hpp"

#include <algorithm>

namespace report {
namespace {

using semantics::Offset;
using semantics::Span;

constexpr std::size_t indent = 4;
constexpr std::size_t gutter = 2;
/// With less room than this beside a long file name, a quotation gets a line of its own.
constexpr std::size_t least_room = 48;

std::string padding(std::string_view text, std::size_t width) {
  return std::string(width + gutter - width_of(text), ' ');
}

}  // namespace

void Evidence::directive(semantics::DirectiveId id) {
  rows_.push_back(
      {Row::Kind::Directive, {}, pair_.directive(id).implicit ? "" : pair_.locate(id).text(), pair_.written(id), {}});
}

void Evidence::input(std::string label, Offset at, std::vector<Span> marks, Colour colour,
                     std::optional<Offset> centre) {
  const semantics::Source& source = pair_.input();
  if (!marks.empty()) at = marks.front().begin;
  Span line = source.span_of(source.line_of(at));
  const std::string_view text = slice(source.text(), line);
  line.begin = std::min(line.end - semantics::trim_left(text).size(), marks.empty() ? line.end : at);
  if (line.empty()) line.begin = line.end - text.size();
  for (Span& mark : marks) mark = {Offset{mark.begin - line.begin}, Offset{std::min(mark.end, line.end) - line.begin}};
  rows_.push_back({Row::Kind::Quote, std::move(label), pair_.locate(std::max(at, line.begin)).text(),
                   std::string{slice(source.text(), line)}, std::move(marks), colour,
                   centre ? std::optional{Offset{std::max(*centre, line.begin) - line.begin}} : std::nullopt});
}

void Evidence::text(std::string label, std::string text, std::vector<Span> marks, Colour colour) {
  const std::size_t blanks = std::min(text.size() - semantics::trim_left(text).size(),
                                      marks.empty() ? text.size() : marks.front().begin.value());
  text.erase(0, blanks);
  for (Span& mark : marks) mark = {mark.begin - blanks, mark.end - blanks};
  rows_.push_back({Row::Kind::Quote, std::move(label), {}, std::move(text), std::move(marks), colour});
}

void Evidence::remark(std::string words) { rows_.push_back({Row::Kind::Remark, {}, {}, std::move(words), {}}); }

std::string Evidence::render() const {
  std::size_t label_width = 0;
  std::size_t place_width = 0;
  for (const Row& row : rows_) {
    if (row.kind != Row::Kind::Quote) continue;
    label_width = std::max(label_width, width_of(row.label));
    place_width = std::max(place_width, width_of(row.place));
  }
  const bool stacked = indent + label_width + place_width + (2 * gutter) + least_room > style_.columns;
  const std::size_t column = stacked ? indent + gutter : indent + label_width + place_width + (2 * gutter);

  std::string out;
  for (const Row& row : rows_) {
    if (row.kind == Row::Kind::Remark) {
      out += style_.wrap(row.text, indent);
    } else if (row.kind == Row::Kind::Directive) {
      const std::size_t room =
          std::max(least_room, style_.columns - std::min(style_.columns, width_of(row.place) + (2 * gutter)));
      out += "  " + style_.paint(Colour::Cyan, row.place) + (row.place.empty() ? "" : "  ");
      out += style_.paint(Colour::Bold, abridged(row.text, room)) + "\n";
    } else {
      const Excerpt shown =
          excerpt(row.text, row.marks, style_.columns - column, style_, row.colour, std::nullopt, row.centre);
      out += std::string(indent, ' ') + row.label + padding(row.label, label_width) +
             style_.paint(Colour::Cyan, row.place);
      if (stacked) out.erase(out.find_last_not_of(' ') + 1);
      out += stacked ? "\n" + std::string(column, ' ') : padding(row.place, place_width);
      out += (semantics::trim_left(row.text).empty()
                  ? style_.paint(Colour::Dim, row.text.empty() ? "(an empty line)" : "(only blanks)")
                  : shown.text) +
             "\n";
      const bool marks_all = row.marks.size() == 1 && row.marks.front().size() == row.text.size();
      if (!shown.underline.empty() && !marks_all && !row.text.empty()) {
        out += std::string(column, ' ') + style_.paint(row.colour, shown.underline) + "\n";
      }
    }
  }
  return out;
}

}  // namespace report
