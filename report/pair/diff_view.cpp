#include "report/pair/diff_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "report/wording.hpp"

namespace report {
namespace {

using oracle::Edit;
using semantics::DirectiveId;
using semantics::Line;
using semantics::Span;

constexpr std::size_t rows_shown = 48;
constexpr std::size_t tag_width = 9;

struct Side {
  std::optional<Line> line;
  std::string text;
  std::vector<Span> marks;
};

/// An edit, or a line of context. The checks are on the left, and the input is on the right.
struct Row {
  const Edit* edit = nullptr;
  std::optional<Side> left;
  std::optional<Side> right;
};

class View {
 public:
  View(const checks::Pair& pair, const oracle::Diff& diff, const TextOptions& options)
      : pair_(pair),
        diff_(diff),
        options_(options),
        style_(options.style),
        digits_(std::max({std::to_string(pair.input().last_line().value()).size(),
                          std::to_string(pair.file().source().last_line().value()).size(),
                          std::string_view{"check"}.size()})) {}

  std::string render() && {
    const std::size_t between = options_.diff == DiffView::Split ? split_room() + 4 : 1;
    out_ = style_.paint(Colour::Dim,
                        fmt::format("{:>{}}{:>{}}", "check", tag_width + 3 + digits_, "input", between + digits_)) +
           "\n";
    for (std::size_t first = 0; first < diff_.edits.size();) {
      std::size_t last = first;
      while (last + 1 < diff_.edits.size() && first_shown(diff_.edits[last + 1]) <= last_shown(diff_.edits[last]) + 1)
        ++last;
      first += hunk(std::span{diff_.edits}.subspan(first, last + 1 - first));
      if (!is_full() || first == diff_.edits.size()) continue;
      out_ += style_.wrap(fmt::format("... and {}; `whycheck explain --all` shows them.",
                                      wording::counted(diff_.edits.size() - first, "more edit")),
                          2);
      break;
    }
    return std::move(out_);
  }

 private:
  [[nodiscard]] bool is_full() const { return !options_.all && rows_ >= rows_shown; }

  /// The first line of context before an edit, or its own line.
  [[nodiscard]] Line first_shown(const Edit& edit) const {
    const Line own = edit.line + (edit.op == Edit::Op::Missing ? 1 : 0);
    return own - std::min(options_.context, own.value() - 1);
  }
  [[nodiscard]] Line last_shown(const Edit& edit) const {
    return std::min(edit.line + options_.context, pair_.input().last_line());
  }

  /// Writes one hunk, and returns how many of its edits there was room for.
  std::size_t hunk(std::span<const Edit> edits) {
    heading(edits.front());
    Line next = first_shown(edits.front());
    std::size_t shown = 0;
    for (const Edit& edit : edits) {
      const bool has_line = edit.op != Edit::Op::Missing;
      for (; next + (has_line ? 1 : 0) <= edit.line && next <= pair_.input().last_line(); ++next)
        write(context_row(next));
      write(edit_row(edit));
      next = std::max(next, edit.line + 1);
      if (++shown < edits.size() && is_full()) return shown;
    }
    for (; next <= last_shown(edits.back()); ++next) write(context_row(next));
    return shown;
  }

  void heading(const Edit& edit) {
    const DirectiveId id = edit.directives.front();
    const Line line = std::min(edit.line + (edit.op == Edit::Op::Missing ? 1 : 0), pair_.input().last_line());
    const std::string check = pair_.directive(id).implicit ? "--implicit-check-not" : pair_.locate(id).text();
    const std::string places =
        fmt::format("@@ {} {} @@", check, pair_.locate(pair_.input().span_of(line).begin).text());
    const auto label =
        pair_.directive(id).kind == semantics::Kind::Label ? std::nullopt : wording::label_above(pair_, id);
    const bool has_room = label && width_of(places) + 20 < style_.columns;
    out_ += "  " + style_.paint(Colour::Cyan, places) +
            (has_room ? " " + abridged(pair_.directive(*label).text, style_.columns - width_of(places) - 3) : "") +
            "\n";
    ++rows_;
  }

  /// Lines that no check constrains have nothing on the left.
  [[nodiscard]] Row context_row(Line line) const {
    Row row{.right = Side{line, std::string{pair_.input().text_of(line)}, {}}};
    const auto match = std::ranges::lower_bound(diff_.matched, line, {}, &std::pair<Line, DirectiveId>::first);
    if (match != diff_.matched.end() && match->first == line)
      row.left = {pair_.directive(match->second).line, std::string{pair_.directive(match->second).text}, {}};
    return row;
  }

  [[nodiscard]] Row edit_row(const Edit& edit) const {
    Row row{&edit, {}, {}};
    const semantics::Directive& directive = pair_.directive(edit.directives.front());
    if (edit.op != Edit::Op::Missing)
      row.right = {edit.line, std::string{pair_.input().text_of(edit.line)}, edit.words.in_actual};
    if (edit.op == Edit::Op::Extra) return row;
    row.left = {directive.implicit ? std::nullopt : std::optional{directive.line}, edit.expected,
                edit.words.in_expected};
    if (edit.op == Edit::Op::Forbidden || options_.raw_patterns) {
      row.left->text = pair_.written(edit.directives.front());
      for (const DirectiveId id : edit.directives | std::views::drop(1)) row.left->text += "  " + pair_.written(id);
      row.left->marks.clear();
    } else if (edit.op == Edit::Op::Missing && !edit.expected.empty() && !edit.expected.starts_with(' ') &&
               is_indented(edit.line)) {
      row.left->text.insert(0, " ");
    }
    if (edit.elsewhere) row.left->text += fmt::format("   (out of place, on line {})", edit.elsewhere->value());
    if (edit.copies > 1) row.left->text += fmt::format("   ({} times)", edit.copies);
    // Marking every word of two unrelated lines would say nothing.
    const auto marked = [](const Side& side) {
      std::size_t bytes = 0;
      for (const Span mark : side.marks) bytes += mark.size();
      return 10 * bytes >= 8 * side.text.size();
    };
    if (edit.op == Edit::Op::Changed && marked(*row.left) && marked(*row.right) && row.right->text.size() > 8) {
      row.left->marks.clear();
      row.right->marks.clear();
    }
    return row;
  }

  [[nodiscard]] bool is_indented(Line line) const {
    return pair_.input().text_of(std::min(line + 1, pair_.input().last_line())).starts_with(' ') ||
           (line != Line{} && pair_.input().text_of(line).starts_with(' '));
  }

  void write(const Row& row) {
    const std::string tag = fmt::format("  {:{}} ", row.edit != nullptr ? name_of(row.edit->op) : "", tag_width);
    if (options_.diff == DiffView::Split) {
      write_split(row, tag);
    } else if (row.edit == nullptr) {
      write_unified(tag, row.left ? row.left->line : std::nullopt, *row.right, ' ',
                    row.left ? std::nullopt : std::optional{Colour::Dim});
    } else {
      if (row.left)
        write_unified(tag, row.left->line, {std::nullopt, row.left->text, row.left->marks}, left_sign(row),
                      Colour::Red);
      if (row.right)
        write_unified(row.left ? std::string(tag.size(), ' ') : tag, std::nullopt, *row.right, '+', Colour::Green);
    }
  }

  static char left_sign(const Row& row) { return row.edit->op == Edit::Op::Forbidden ? '!' : '-'; }

  void write_unified(const std::string& tag, std::optional<Line> check_line, const Side& side, char sign,
                     std::optional<Colour> colour) {
    const std::string gutter = fmt::format("{}{} {} ", tag, number(check_line), number(side.line));
    const Excerpt shown = cell(side, style_.columns - gutter.size() - 2, sign != ' ', colour);
    end_line(gutter + (colour ? style_.paint(*colour, std::string{sign}) : " ") + " " + shown.text);
    if (!shown.underline.empty() && !style_.coloured) end_line(std::string(gutter.size() + 2, ' ') + shown.underline);
  }

  [[nodiscard]] std::size_t split_room() const {
    return (style_.columns - (tag_width + 3) - (2 * (digits_ + 1)) - 3) / 2;
  }

  void write_split(const Row& row, const std::string& tag) {
    const std::size_t room = split_room();
    const bool is_edit = row.edit != nullptr;
    const Excerpt left = row.left ? cell(*row.left, room, is_edit, is_edit ? Colour::Red : Colour::Dim) : Excerpt{};
    const auto right_colour = is_edit ? std::optional{Colour::Green} : std::nullopt;
    const Excerpt right = row.right ? cell(*row.right, room, is_edit, right_colour) : Excerpt{};
    char sign = is_edit ? '|' : ' ';
    if (is_edit && (!row.left || !row.right)) sign = row.left ? '<' : '>';
    end_line(fmt::format("{}{} {}{} {} {} {}", tag, number(row.left ? row.left->line : std::nullopt), left.text,
                         std::string(room - left.width, ' '), sign, number(row.right ? row.right->line : std::nullopt),
                         right.text));
    if ((left.underline.empty() && right.underline.empty()) || style_.coloured) return;
    end_line(
        fmt::format("{:{}}{:{}}{}", "", tag.size() + digits_ + 1, left.underline, room + digits_ + 4, right.underline));
  }

  [[nodiscard]] Excerpt cell(const Side& side, std::size_t room, bool is_edit, std::optional<Colour> colour) const {
    if (is_edit && semantics::trim_left(side.text).empty()) {
      const std::string_view words = side.text.empty() ? "(an empty line)" : "(only blanks)";
      return {style_.paint(Colour::Dim, words), words.size(), {}};
    }
    return excerpt(side.text, side.marks, room, style_, colour == Colour::Red ? Colour::OnRed : Colour::OnGreen,
                   colour);
  }

  [[nodiscard]] std::string number(std::optional<Line> line) const {
    return line ? fmt::format("{:{}}", line->value(), digits_) : std::string(digits_, ' ');
  }

  void end_line(const std::string& text) {
    out_.append(text, 0, text.find_last_not_of(' ') + 1).append("\n");
    ++rows_;
  }

  const checks::Pair& pair_;
  const oracle::Diff& diff_;
  const TextOptions& options_;
  const Style& style_;
  std::size_t digits_;
  std::string out_;
  std::size_t rows_ = 0;
};

}  // namespace

std::string render_diff(const checks::Pair& pair, const oracle::Diff& diff, const TextOptions& options) {
  return View{pair, diff, options}.render();
}

}  // namespace report
