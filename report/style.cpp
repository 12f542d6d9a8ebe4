#include "report/style.hpp"

#include <algorithm>
#include <boost/nowide/utf/convert.hpp>
#include <cwchar>
#include <vector>

#include "semantics/lines.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

constexpr std::string_view ellipsis = "...";

/// One character, as it is shown.
struct Glyph {
  std::string text;
  std::size_t width;
  bool marked;
  semantics::Offset end;
};

std::vector<Glyph> glyphs_of(std::string_view line, std::size_t begin, std::size_t end,
                             std::span<const semantics::Span> marks) {
  std::vector<Glyph> glyphs;
  while (begin < end) {
    std::size_t next = begin + 1;
    while (next < line.size() && next - begin < 4 && semantics::byte_of(line[begin]) >= 0xC0 &&
           semantics::continues_character(line[next]))
      ++next;
    const semantics::Span span{semantics::Offset{begin}, semantics::Offset{next}};
    std::string text = semantics::printable(slice(line, span));
    const std::size_t width = width_of(text);
    const auto covers = [&](semantics::Span mark) {
      return mark.overlaps(span) || (mark.empty() && mark.begin == span.begin);
    };
    glyphs.push_back({std::move(text), width, std::ranges::any_of(marks, covers), span.end});
    begin = next;
  }
  return glyphs;
}

}  // namespace

std::string Style::paint(Colour colour, std::string_view text) const {
  if (!coloured || text.empty()) return std::string{text};
  return std::string{"\033["}
      .append(colour_codes.at(static_cast<std::size_t>(colour)))
      .append("m")
      .append(text)
      .append("\033[0m");
}

std::string Style::wrap(std::string_view prose, std::size_t indent) const {
  std::string text(indent, ' ');
  std::size_t used = indent;
  while (!prose.empty()) {
    const std::string_view word = prose.substr(0, prose.find(' '));
    prose.remove_prefix(std::min(word.size() + 1, prose.size()));
    if (used > indent) {
      const bool fits = used + 1 + width_of(word) <= columns;
      text += fits ? " " : "\n" + std::string(indent, ' ');
      used = fits ? used + 1 : indent;
    }
    text += word;
    used += width_of(word);
  }
  return text + "\n";
}

std::size_t width_of(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return semantics::byte_of(c) < 0x80; })) return text.size();
  std::size_t width = 0;
  for (const wchar_t c : boost::nowide::utf::convert_string<wchar_t>(text.data(), text.data() + text.size())) {
    width += static_cast<std::size_t>(std::abs(wcwidth(c)));
  }
  return width;
}

std::string abridged(std::string_view bytes, std::size_t columns) {
  return excerpt(bytes, {}, columns, {}, Colour::Bold).text;
}

std::string printable_lines(std::string_view text, std::string_view lead) {
  std::string shown;
  for (const std::string_view line : semantics::lines_of(text))
    shown.append(lead).append(semantics::printable(line)).append("\n");
  return shown;
}

std::string pointing_at(std::string_view saved_line, std::size_t column, std::size_t indent, const Style& style,
                        Colour colour) {
  std::string line{saved_line.substr(0, saved_line.find_last_not_of('\r') + 1)};
  std::ranges::replace(line, '\t', ' ');
  const semantics::Offset at{column - 1};
  const Excerpt shown = excerpt(line, std::vector{semantics::Span{at, at}}, style.columns - indent, style, colour);
  const std::string margin(indent, ' ');
  return margin + shown.text + "\n" + margin + style.paint(colour, shown.underline) + "\n";
}

Excerpt excerpt(std::string_view line, std::span<const semantics::Span> marks, std::size_t columns, const Style& style,
                Colour colour, std::optional<Colour> unmarked, std::optional<semantics::Offset> centre) {
  // Only the part of a very long line that could be shown is looked at.
  const std::size_t focus =
      std::min(centre.value_or(marks.empty() ? semantics::Offset{} : marks.front().begin).value(), line.size());
  const std::size_t begin = focus - std::min(focus, 4 * columns);
  const std::size_t end = std::min(line.size(), focus + (4 * columns));
  const std::vector<Glyph> glyphs = glyphs_of(line, begin, end, marks);

  // Choose the part to show around the first mark: up to two fifths of the room on its left, then as much as fits on
  // its right, and then any room that remains on its left.
  auto first = marks.empty() ? glyphs.begin() : std::ranges::find_if(glyphs, &Glyph::marked);
  if (centre) first = glyphs.begin() + std::ssize(glyphs_of(line, begin, focus, {}));
  auto last = first;
  std::size_t used = 0;
  std::size_t total = 0;
  for (const Glyph& glyph : glyphs) total += glyph.width;
  const std::size_t room =
      total <= columns ? columns : columns - ((marks.empty() && !centre ? 1 : 2) * ellipsis.size());
  while (first != glyphs.begin() && used + (first - 1)->width <= 2 * room / 5) used += (--first)->width;
  while (last != glyphs.end() && used + last->width <= room) used += (last++)->width;
  while (first != glyphs.begin() && used + (first - 1)->width <= room) used += (--first)->width;

  Excerpt result{.text = std::string{first != glyphs.begin() || begin > 0 ? ellipsis : ""}};
  if (last != glyphs.begin()) result.end = (last - 1)->end;
  result.underline.assign(result.text.size(), ' ');
  while (first != last) {
    std::string run;
    const bool marked = first->marked;
    for (; first != last && first->marked == marked; ++first) {
      run += first->text;
      result.underline.append(first->width, marked ? '^' : ' ');
    }
    result.text += marked || unmarked ? style.paint(marked ? colour : *unmarked, run) : run;
  }
  result.width = result.underline.size();

  if (last != glyphs.end() || end < line.size()) {
    result.text += ellipsis;
    result.width += ellipsis.size();
  } else if (!marks.empty() && marks.back().begin.value() >= line.size()) {
    result.underline += '^';
  }
  result.underline.erase(result.underline.find_last_not_of(' ') + 1);
  return result;
}

}  // namespace report
