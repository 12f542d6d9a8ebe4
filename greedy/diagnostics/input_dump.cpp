#include "greedy/diagnostics/input_dump.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <vector>

namespace greedy {
namespace {

using semantics::Line;

struct Style {
  char lead;
  std::string_view colour;
  std::string_view note;
  bool is_error;
};

/// In the order of Annotation::Kind.
constexpr std::array<Style, 8> styles{{
    {'^', colour::green, "", false},
    {'!', colour::red, "error: no match expected", true},
    {'!', colour::red, "error: match on wrong line", true},
    {'!', colour::cyan, "discard: overlaps earlier match", false},
    {'X', colour::green, "", false},
    {'X', colour::red, "error: no match found", true},
    {'X', colour::red, "error: match failed for invalid pattern", true},
    {'?', colour::magenta, "possible intended match", true},
}};

constexpr std::size_t line_end = std::numeric_limits<std::size_t>::max();
constexpr std::size_t ellipsis_rows = 3;

/// An annotation, laid out in lines and columns.
struct Mark {
  std::string label;
  Style style;
  bool is_good_match = false;
  Line first_line;
  Line last_line;
  std::size_t first_column = 1;
  std::size_t end_column = line_end;  ///< On the last line.

  [[nodiscard]] std::size_t begin_on(Line line) const { return line == first_line ? first_column : 1; }
  [[nodiscard]] std::size_t end_on(Line line) const { return line == last_line ? end_column : line_end; }
};

std::string label_of(const semantics::CheckFile& file, const semantics::Directive& directive) {
  constexpr std::array<std::string_view, 8> names{"check", "next", "same", "empty", "not", "dag", "label", "eof"};
  const std::string name{directive.count > 1 ? "count" : names.at(static_cast<std::size_t>(directive.kind))};
  if (!directive.implicit) return name + ":" + std::to_string(directive.line.value());
  // Implicit NOTs are numbered in command-line order, which is also the order of their first copies in `directives`.
  const auto first_copy = std::ranges::find(file.directives, directive.text.data(),
                                            [](const semantics::Directive& each) { return each.text.data(); });
  return name + ":imp" + std::to_string(first_copy - file.directives.begin() + 1);
}

std::vector<Mark> lay_out(const semantics::CheckFile& file, const semantics::Source& input,
                          std::span<const Annotation> annotations) {
  struct Tally {
    std::size_t total = 0;
    std::size_t seen = 0;
  };
  std::map<const char*, Tally> by_pattern;
  for (const Annotation& each : annotations) ++by_pattern[file.directives[each.directive].text.data()].total;

  std::vector<Mark> marks;
  for (const Annotation& annotation : annotations) {
    const semantics::Directive& directive = file.directives[annotation.directive];
    Mark mark{.label = label_of(file, directive),
              .style = styles.at(static_cast<std::size_t>(annotation.kind)),
              .is_good_match = annotation.kind == Annotation::Kind::Expected,
              .first_line = input.line_of(annotation.span.begin),
              .last_line = input.line_of(annotation.span.end),
              .first_column = column_of(input, annotation.span.begin),
              .end_column = column_of(input, annotation.span.end)};
    if (Tally& tally = by_pattern[directive.text.data()]; tally.total > 1) {
      mark.label += "'" + std::to_string(tally.seen++);
    }
    const bool one_line = mark.first_line == mark.last_line;
    if (!annotation.note.empty()) {
      mark.style.note = annotation.note;
      if (one_line && mark.first_column == mark.end_column) mark.style.lead = ' ';
    }
    if (one_line) {
      mark.end_column = std::max(mark.end_column, mark.first_column + 1);
    } else if (mark.end_column == 1) {
      mark.last_line = mark.last_line - 1;
      mark.end_column = line_end;
    }
    marks.push_back(std::move(mark));
  }
  return marks;
}

class Dump {
 public:
  Dump(Page& page, const semantics::Source& input, std::vector<Mark> marks, const DumpOptions& options)
      : page_(page), input_(input), marks_(std::move(marks)), options_(options), elided_{page.coloured, {}} {
    last_line_ = input.text().empty() ? Line{} : input.last_line();
    width_ = std::to_string(last_line_.value()).size();
    for (const Mark& mark : marks_) {
      width_ = std::max(width_, mark.label.size());
      last_line_ = std::max(last_line_, mark.last_line);
      waiting_.push_back(&mark);
    }
    constexpr std::size_t widest = 1000;
    width_ = std::max(width_ + 3, std::min<std::size_t>(options.least_label_width, widest));
    std::ranges::sort(waiting_, std::greater{}, &Mark::first_line);
  }

  void write() {
    const std::vector<bool> shown = lines_shown();
    for (Line line{1}; line <= last_line_; ++line) {
      advance_to(line);
      if (shown[line.value()]) {
        end_elision();
        write_line(page_, line);
      } else {
        elided_rows_ += 1 + active_.size();
        if (elided_rows_ <= ellipsis_rows) write_line(elided_, line);
      }
    }
    end_elision();
  }

 private:
  [[nodiscard]] std::vector<bool> lines_shown() const {
    std::vector<bool> shown(last_line_.value() + 1, options_.filter == DumpFilter::All);
    std::size_t unshown = 0;
    for (const Mark* mark : waiting_ | std::views::reverse) {
      if (options_.filter == DumpFilter::Error && !mark->style.is_error) continue;
      const std::size_t first = mark->first_line.value();
      const Line last = options_.filter == DumpFilter::AnnotationFull ? mark->last_line : mark->first_line;
      unshown = std::max(unshown, first - std::min<std::size_t>(first, options_.context));
      for (; unshown <= std::min(last + options_.context, last_line_).value(); ++unshown) shown[unshown] = true;
    }
    return shown;
  }

  /// Makes `active_` the marks that cover `line`, in the order in which the searches were made.
  void advance_to(Line line) {
    std::erase_if(active_, [&](const Mark* mark) { return mark->last_line < line; });
    const std::size_t carried = active_.size();
    for (; !waiting_.empty() && waiting_.back()->first_line == line; waiting_.pop_back()) {
      active_.push_back(waiting_.back());
    }
    if (active_.size() > carried) std::ranges::sort(active_);
  }

  /// Ends a run of filtered-out lines. If they take no more rows than the ellipsis would, they are printed after all.
  void end_elision() {
    if (elided_rows_ <= ellipsis_rows) page_.text += elided_.text;
    for (std::size_t row = 0; elided_rows_ > ellipsis_rows && row < ellipsis_rows; ++row) {
      page_.paint(colour::grey, std::string(width_ - 1, ' ') + ".");
      page_.text += '\n';
    }
    elided_.text.clear();
    elided_rows_ = 0;
  }

  void write_line(Page& page, Line line) const {
    const std::string number = std::to_string(line.value());
    page.paint(colour::grey, std::string(width_ - number.size(), ' ') + number + ": ");
    std::string text{input_.text_of(line)};
    if (input_.span_of(line).end.value() < input_.text().size()) text += ' ';  // The dump shows an LF as a space.
    page.set_colour(colour::bold);
    if (options_.verbose && page.coloured) {
      write_highlighted(page, line, text);
    } else {
      page.text += text;
    }
    page.set_colour(colour::reset);
    page.text += '\n';
    for (const Mark* mark : active_) write_mark(page, *mark, line, text.size());
  }

  void write_highlighted(Page& page, Line line, std::string_view text) const {
    page.set_colour(colour::on_cyan);
    bool was_matched = false;
    for (std::size_t column = 1; column <= text.size(); ++column) {
      const bool matched = std::ranges::any_of(active_, [&](const Mark* mark) {
        return mark->is_good_match && mark->begin_on(line) <= column && column < mark->end_on(line);
      });
      if (matched != was_matched) page.set_colour(matched ? colour::reset : colour::on_cyan);
      was_matched = matched;
      page.text += text[column - 1];
    }
  }

  void write_mark(Page& page, const Mark& mark, Line line, std::size_t line_width) const {
    const bool is_first = line == mark.first_line;
    std::string cells(mark.begin_on(line) - 1, ' ');
    cells += is_first ? mark.style.lead : '~';
    cells.resize(std::max(cells.size(), std::min(mark.end_on(line) - 1, line_width)), '~');
    if (is_first && !mark.style.note.empty()) {
      cells.resize(std::max(cells.size(), line_width) + 1, ' ');
      cells += mark.style.note;
    }
    page.paint(mark.style.colour, mark.label + std::string(width_ + 2 - mark.label.size(), ' ') + cells + "\n");
  }

  Page& page_;
  const semantics::Source& input_;
  std::vector<Mark> marks_;
  DumpOptions options_;
  Line last_line_;
  std::size_t width_ = 0;
  std::vector<const Mark*> waiting_;  ///< Marks not yet reached, with the next to start at the back.
  std::vector<const Mark*> active_;
  Page elided_;
  std::size_t elided_rows_ = 0;
};

}  // namespace

void write_input_dump(Page& page, const semantics::CheckFile& file, const semantics::Source& input,
                      std::span<const Annotation> annotations, const DumpOptions& options) {
  page.text += "Input was:\n<<<<<<\n";
  page.paint(colour::bold, "");
  Dump{page, input, lay_out(file, input, annotations), options}.write();
  page.text += ">>>>>>\n";
}

void write_dump_help(Page& page) {
  // Tools look for the first line and for the last entry, so those two keep FileCheck's words.
  page.text +=
      "The following description was requested by -dump-input=help.\n\n"
      "The dump lists the input, each line with its number and a blank in place of its line break.\n"
      "Under a line, each row stands for one search.\n\n"
      "  -dump-input=always|fail|never   when to dump\n"
      "  -dump-input-filter=KIND         which lines: error, annotation, annotation-full or all\n"
      "  -dump-input-context=N           how many lines around them\n"
      "  -v, -vv                         also mark good matches; also NOT ranges and discarded matches\n"
      "  -color                          use colour even off a terminal\n\n"
      "FILECHECK_OPTS can hold any of these. A row reads:\n\n";
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> legend{{
      {"next:7  ", "the directive's kind and its line in the check file"},
      {"not:imp2", "the second -implicit-check-not pattern"},
      {"dag:7'1 ", "one of several rows for a directive, counted from 0"},
      {"^~~     ", "a good match"},
      {"!~~     ", "a match on the wrong line, of a CHECK-NOT, or discarded by a CHECK-DAG"},
      {"X~~     ", "a range in which nothing matched"},
      {"?       ", "the text most like the pattern that was not found"},
      {"...     ", "lines left out by the filter"},
  }};
  for (const auto& [sample, meaning] : legend) {
    page.text += "  - ";
    page.paint(colour::bold, sample);
    page.text.append("  ").append(meaning).append("\n");
  }
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> colours{
      {{colour::green, "success"},
       {colour::red, "error"},
       {colour::magenta, "fuzzy match"},
       {colour::cyan, "discarded match"},
       {colour::on_cyan, "unmatched input"}}};
  for (const auto& [code, meaning] : colours) {
    page.text += code == colour::green ? "  - colors " : ", ";
    page.paint(code, meaning);
  }
  page.text += '\n';
}

}  // namespace greedy
