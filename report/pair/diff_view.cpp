#include "report/pair/diff_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "report/pair/check_comment.hpp"
#include "report/wording.hpp"

namespace report {
namespace {

using oracle::Edit;
using semantics::DirectiveId;
using semantics::Line;
using semantics::Span;

constexpr std::size_t rows_shown = 48;
constexpr std::size_t tag_width = 9;
constexpr std::size_t most_rows_for_a_line = 5;

struct Side {
  std::optional<Line> line;
  std::string text;
  std::vector<Span> marks;
  std::vector<Span> differences;  ///< The marks, and the places where only the other side has text.
};

/// An edit, or a line of context. The checks are on the left, and the input is on the right.
struct Row {
  const Edit* edit = nullptr;
  std::optional<Side> left;
  std::optional<Side> right;
  bool is_unchecked_change = false;  ///< Its left side is the old output's.

  [[nodiscard]] bool differs() const { return edit != nullptr || is_unchecked_change; }
};

Side side_of(std::optional<Line> line, std::string_view text, std::span<const oracle::WordChange> words,
             Span oracle::WordChange::* part) {
  Side side{line, std::string{text}, spans_of(words, part)};
  std::ranges::transform(words, std::back_inserter(side.differences), part);
  return side;
}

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
    for (const Edit& edit : diff_.edits) similar_.insert(edit.similar.begin(), edit.similar.end());
    list_forbidden_lines_first();
    for (std::size_t first = 0; first < diff_.edits.size();) {
      std::size_t last = first;
      while (last + 1 < diff_.edits.size() && are_neighbours(diff_.edits[last], diff_.edits[last + 1])) ++last;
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
  static bool is_forbidden(const Edit& edit) { return edit.op == Edit::Op::Forbidden; }
  static bool is_whole_function(const Edit& edit) { return edit.last || !edit.function.empty(); }

  [[nodiscard]] bool are_neighbours(const Edit& one, const Edit& next) const {
    return !is_whole_function(one) && !is_whole_function(next) && first_shown(next) <= last_shown(one) + 1;
  }

  /// A violated NOT is often the point of the test, so no other edit may push it out of sight.
  void list_forbidden_lines_first() {
    if (std::ranges::is_partitioned(diff_.edits, is_forbidden)) return;
    std::size_t left = 0;
    std::optional<DirectiveId> last;
    for (const Edit& edit : diff_.edits | std::views::filter(is_forbidden)) {
      if (!options_.all && rows_ >= rows_shown / 2) {
        ++left;
        continue;
      }
      if (std::exchange(last, edit.directives.front()) != edit.directives.front()) heading(edit);
      write_edit(edit);
    }
    if (left > 0) out_ += style_.wrap("... and " + wording::counted(left, "more forbidden line") + ".", 2);
    has_listed_forbidden_ = true;
  }

  /// The first line of context before an edit, or its own line.
  [[nodiscard]] Line first_shown(const Edit& edit) const {
    const Line own = edit.line + (edit.op == Edit::Op::Missing ? 1 : 0);
    const Line first = own - std::min(options_.context, own.value() - 1);
    const std::span near = unchecked_in(own - std::min(reach(), own.value()), first - 1);
    return near.empty() ? first : std::min(first, near.front().line + (near.front().is_gone ? 1 : 0));
  }

  /// How far from an edit a change on an unchecked line is still shown. It is often the reason for the edit.
  [[nodiscard]] std::size_t reach() const { return 3 * options_.context; }

  [[nodiscard]] std::span<const oracle::UncheckedChange> unchecked_in(Line first, Line last) const {
    const auto begin = std::ranges::lower_bound(diff_.unchecked, first, {}, &oracle::UncheckedChange::line);
    return {begin, std::ranges::upper_bound(begin, diff_.unchecked.end(), last, {}, &oracle::UncheckedChange::line)};
  }

  /// The unchecked lines where a line is missing may be what replaced it, so more of those are shown.
  [[nodiscard]] Line last_shown(const Edit& edit) const {
    if (diff_.remembered) {
      const std::span near = unchecked_in(edit.line, edit.line + reach());
      return std::min(std::max(edit.line + options_.context, near.empty() ? Line{} : near.back().line),
                      pair_.input().last_line());
    }
    const std::size_t most = options_.context * (edit.op == Edit::Op::Missing ? 4 : 1);
    const auto next = std::ranges::upper_bound(diff_.matched, edit.line, {}, &std::pair<Line, DirectiveId>::first);
    const Line checked = next == diff_.matched.end() ? edit.line : next->first;
    return std::min(std::clamp(checked, edit.line + options_.context, edit.line + most), pair_.input().last_line());
  }

  /// Writes one hunk, and returns how many of its edits there was room for.
  std::size_t hunk(std::span<const Edit> edits) {
    if (has_listed_forbidden_ && std::ranges::all_of(edits, is_forbidden)) return edits.size();
    heading(edits.front());
    if (is_whole_function(edits.front())) {
      write_whole_function(edits.front());
      return 1;
    }
    Line next = first_shown(edits.front());
    gone_ = unchecked_in(next - 1, last_shown(edits.back()));
    std::size_t shown = 0;
    while (shown < edits.size()) {
      const Edit& edit = edits[shown];
      const bool has_line = edit.op != Edit::Op::Missing;
      for (; next + (has_line ? 1 : 0) <= edit.line && next <= pair_.input().last_line(); ++next) write_context(next);
      write_gone_lines(edit.line, edit.old ? edit.old->line : Line{}, has_line);
      write_edit(edit);
      const std::size_t repeats = repeats_of_first(edits.subspan(shown));
      if (repeats > 0)
        remark(fmt::format("input lines {} to {} differ in the same way", edit.line.value() + 1,
                           edit.line.value() + repeats));
      next = std::max(next, edit.line + repeats + 1);
      shown += repeats + 1;
      if (shown < edits.size() && is_full()) return shown;
    }
    for (; next <= last_shown(edits.back()); ++next) write_context(next);
    write_gone_lines(next, Line{}, true);
    return shown;
  }

  void write_context(Line line) {
    write_gone_lines(line, Line{}, true);
    const std::span own = unchecked_in(line, line);
    if (own.empty() || own.front().is_gone) return write(context_row(line));
    const std::optional<oracle::OldLine>& old = own.front().old;
    const std::span words = old ? std::span{old->words} : std::span<const oracle::WordChange>{};
    Row row{.right = side_of(line, pair_.input().text_of(line), words, &oracle::WordChange::actual),
            .is_unchecked_change = true};
    const std::optional<Side> check = context_row(line).left;
    if (old) row.left = side_of(check ? check->line : std::nullopt, old->text, words, &oracle::WordChange::expected);
    write(row);
  }

  /// Writes the unchecked lines that are gone from above `line`. If the next row `has_line` of its own, that is all.
  /// If not, it is gone from below `line`, and those that came before its `old_line` are written too.
  void write_gone_lines(Line line, Line old_line, bool has_line) {
    constexpr std::size_t most_shown = 4;
    std::size_t count = 0;
    for (; !gone_.empty(); gone_ = gone_.subspan(1)) {
      const oracle::UncheckedChange& change = gone_.front();
      if (change.line > line ||
          (change.line == line && (has_line || (change.is_gone && change.old && change.old->line > old_line))))
        break;
      if (change.is_gone && change.old && (++count <= most_shown || options_.all))
        write({.left = Side{std::nullopt, change.old->text}, .is_unchecked_change = true});
    }
    if (count > most_shown && !options_.all)
      remark("and " + wording::counted(count - most_shown, "more unchecked line"));
  }

  /// How many of the next lines are further rounds of the same COUNT with the same words changed, if several are.
  [[nodiscard]] std::size_t repeats_of_first(std::span<const Edit> edits) const {
    const Edit& first = edits.front();
    const auto new_words = [&](const Edit& edit) {
      std::vector<std::string_view> words;
      words.reserve(edit.words.size());
      for (const oracle::WordChange& change : edit.words)
        words.push_back(slice(pair_.input().text_of(edit.line), change.actual));
      return std::pair{words, spans_of(edit.words, &oracle::WordChange::expected)};
    };
    std::size_t repeats = 0;
    for (const Edit& edit : edits.subspan(1)) {
      if (options_.all || first.op != Edit::Op::Changed || edit.op != first.op || edit.directives != first.directives ||
          edit.line != first.line + repeats + 1 || new_words(edit) != new_words(first))
        break;
      ++repeats;
    }
    return repeats > 1 ? repeats : 0;
  }

  void heading(const Edit& edit) {
    const DirectiveId id = edit.directives.front();
    const Line line = std::min(edit.line + (edit.op == Edit::Op::Missing ? 1 : 0), pair_.input().last_line());
    const std::string check = pair_.directive(id).implicit ? "--implicit-check-not" : pair_.locate(id).text();
    const std::string places =
        fmt::format("@@ {} {} @@", check, pair_.locate(pair_.input().span_of(line).begin).text());
    const bool is_heading = pair_.directive(id).kind == semantics::Kind::Label || is_whole_function(edit);
    const auto label = is_heading ? std::nullopt : wording::label_above(pair_, id);
    std::string title{label ? pair_.directive(*label).text : ""};
    if (!is_heading && !edit.other_function.empty()) title = "in " + edit.other_function;
    const bool has_room = !title.empty() && width_of(places) + 20 < style_.columns;
    out_ += "  " + style_.paint(Colour::Cyan, places) +
            (has_room ? " " + abridged(title, style_.columns - width_of(places) - 3) : "") + "\n";
    ++rows_;
  }

  void write_edit(const Edit& edit) {
    const auto comment = edit.op == Edit::Op::Extra ? std::nullopt : comment_above(pair_, edit.directives.front());
    if (comment && comments_shown_.insert(comment->line).second)
      remark(fmt::format("the test says, on line {}: {}", comment->line.value(), abridged(comment->text, 300)));
    write(edit_row(edit));
    if (edit.op == Edit::Op::Moved) remark("the checks expect it " + wording::expected_place(edit));
    for (const oracle::Value& value : edit.replaced_by)
      remark(fmt::format("the lines that use {} have {} instead", value.name, abridged(value.text)));
    if (!edit.similar.empty() && edit.function.empty()) write_similar(edit);
  }

  void write_similar(const Edit& edit) {
    std::vector<Line> unseen = edit.similar;
    std::erase_if(unseen, [&](Line line) { return first_shown(edit) <= line && line <= last_shown(edit); });
    const std::string_view words =
        edit.op == Edit::Op::Missing ? "it may have become input {}, which no check matches{}"
        : edit.similar.size() == 1   ? "or it is input {}, which is as much like the check{}"
                                     : "or it is one of input {}, which are as much like the check{}";
    remark(fmt::format(fmt::runtime(words), wording::listed(edit.similar), unseen.empty() ? "" : ":"));
    for (const Line line : unseen) write(context_row(line));
  }

  void write_whole_function(const Edit& edit) {
    if (edit.last) {
      write(edit_row(edit));
      remark(fmt::format("lines {} to {} have moved together; the checks expect them {}", edit.line.value(),
                         edit.last->value(), wording::expected_place(edit)));
      return;
    }
    write_edit(edit);
    remark(fmt::format("the output no longer defines `{}`, so its checks fail. {}", abridged(edit.function),
                       edit.mentions.empty() ? "No line mentions it." : "It is still mentioned here:"));
    for (const Line line : edit.mentions) write({.right = Side{line, std::string{pair_.input().text_of(line)}, {}}});
    if (edit.similar.empty()) return;
    remark("it may have been renamed to this function, which has no checks:");
    write(context_row(edit.similar.front()));
  }

  void remark(const std::string& words) {
    out_ += style_.paint(
        Colour::Dim, style_.wrap("(" + words + ")",
                                 tag_width + 3 + (options_.diff == DiffView::Split ? digits_ + 1 : (2 * digits_) + 4)));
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
    // A line that reads as it did fails for the sake of a variable, which only the check can show.
    const bool shows_old = edit.old && !options_.raw_patterns &&
                           (edit.op == Edit::Op::Missing ||
                            (!edit.old->words.empty() && edit.old->text != pair_.input().text_of(edit.line)));
    const std::span words = shows_old ? edit.old->words : edit.words;
    if (edit.op != Edit::Op::Missing)
      row.right = side_of(edit.line, pair_.input().text_of(edit.line), words, &oracle::WordChange::actual);
    if (shows_old) row.left = side_of(directive.line, edit.old->text, words, &oracle::WordChange::expected);
    if (edit.op == Edit::Op::Extra || shows_old) return row;
    row.left = {directive.implicit ? std::nullopt : std::optional{directive.line}, edit.expected,
                spans_of(edit.words, &oracle::WordChange::expected)};
    if (edit.op == Edit::Op::Forbidden || options_.raw_patterns) {
      row.left->text = pair_.written(edit.directives.front());
      for (const DirectiveId id :
           edit.directives | std::views::drop(1) | std::views::take(edit.function.empty() ? edit.directives.size() : 0))
        row.left->text += "  " + pair_.written(id);
      row.left->marks.clear();
    } else {
      const std::size_t indent = options_.diff == DiffView::Split ? 0 : indent_for(edit);
      for (const oracle::WordChange& change : edit.words)
        row.left->differences.push_back({change.expected.begin + indent, change.expected.end + indent});
      row.left->text.insert(0, indent, ' ');
      for (Span& mark : row.left->marks) mark = {mark.begin + indent, mark.end + indent};
    }
    if (edit.copies > 1) row.left->text += fmt::format("   ({} times)", edit.copies);
    return row;
  }

  /// A check may cover only part of its line, so it is set above that part.
  [[nodiscard]] std::size_t indent_for(const Edit& edit) const {
    constexpr std::size_t widest_indent = 24;
    if (edit.expected.empty() || edit.expected.starts_with(' ')) return 0;
    if (!edit.words.empty()) {
      const auto [expected, actual] = edit.words.front();
      const std::string_view head =
          semantics::trim_right(std::string_view{edit.expected}.substr(0, expected.begin.value()));
      const std::string_view line = pair_.input().text_of(edit.line).substr(0, actual.begin.value());
      const std::size_t start = head.empty() ? line.size() : semantics::trim_right(line).size() - head.size();
      if (semantics::trim_right(line).ends_with(head) && start <= widest_indent) return start;
    }
    return (edit.op == Edit::Op::Missing ? is_indented(edit.line) : pair_.input().text_of(edit.line).starts_with(' '))
               ? 1
               : 0;
  }

  [[nodiscard]] bool is_indented(Line line) const {
    return pair_.input().text_of(std::min(line + 1, pair_.input().last_line())).starts_with(' ') ||
           (line != Line{} && pair_.input().text_of(line).starts_with(' '));
  }

  void write(const Row& row) {
    const std::string_view other = row.is_unchecked_change ? "unchecked" : "";
    const std::string tag = fmt::format("  {:{}} ", row.edit != nullptr ? name_of(row.edit->op) : other, tag_width);
    if (options_.diff == DiffView::Split) {
      write_split(row, tag);
    } else if (is_similar(row)) {
      write_unified(tag, std::nullopt, *row.right, '?', Colour::Yellow);
    } else if (!row.differs()) {
      write_unified(tag, row.left ? row.left->line : std::nullopt, *row.right, ' ',
                    row.left ? std::nullopt : std::optional{Colour::Dim});
    } else if (row.edit != nullptr && row.edit->op == Edit::Op::Moved && row.edit->words.empty()) {
      write_unified(tag, row.left->line, *row.right, '>', Colour::Yellow);
    } else {
      if (row.left)
        write_unified(tag, row.left->line, {std::nullopt, row.left->text, row.left->marks, row.left->differences},
                      left_sign(row), Colour::Red);
      if (row.right)
        write_unified(row.left ? std::string(tag.size(), ' ') : tag, std::nullopt, *row.right, '+', Colour::Green);
    }
  }

  /// Whether the row is context that some missing or changed check may have become.
  [[nodiscard]] bool is_similar(const Row& row) const {
    return !row.differs() && row.right && row.right->line && similar_.contains(*row.right->line);
  }

  static char left_sign(const Row& row) { return row.edit != nullptr && is_forbidden(*row.edit) ? '!' : '-'; }

  /// A long line takes several rows, since a difference that is cut off would make the change look smaller than it is.
  void write_unified(const std::string& tag, std::optional<Line> check_line, Side side, char sign,
                     std::optional<Colour> colour) {
    std::string gutter = fmt::format("{}{} {} ", tag, number(check_line), number(side.line));
    for (std::size_t rows = 1;; ++rows) {
      const Excerpt shown = cell(side, style_.columns - gutter.size() - 2, sign != ' ', colour);
      end_line(gutter + (colour ? style_.paint(*colour, std::string{sign}) : " ") + " " + shown.text);
      if (!shown.underline.empty() && !style_.coloured) end_line(std::string(gutter.size() + 2, ' ') + shown.underline);
      std::erase_if(side.differences, [&](Span each) { return each.end <= shown.end; });
      if (side.differences.empty() || shown.end == semantics::Offset{}) return;
      if (rows == most_rows_for_a_line && !options_.all) return remark("the line differs further on; --all shows that");
      side.differences.front().begin = std::max(side.differences.front().begin, shown.end);
      gutter.assign(gutter.size(), ' ');
    }
  }

  [[nodiscard]] std::size_t split_room() const {
    return (style_.columns - (tag_width + 3) - (2 * (digits_ + 1)) - 3) / 2;
  }

  void write_split(const Row& row, const std::string& tag) {
    const std::size_t room = split_room();
    const bool is_edit = row.differs();
    const Excerpt left = row.left ? cell(*row.left, room, is_edit, is_edit ? Colour::Red : Colour::Dim) : Excerpt{};
    const auto right_colour = is_edit ? std::optional{Colour::Green} : std::nullopt;
    const Excerpt right = row.right ? cell(*row.right, room, is_edit, right_colour) : Excerpt{};
    char sign = is_edit ? '|' : ' ';
    if (is_similar(row)) sign = '?';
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
      return {style_.paint(Colour::Dim, words), words.size()};
    }
    return excerpt(side.text, side.marks, room, style_, colour == Colour::Red ? Colour::OnRed : Colour::OnGreen, colour,
                   side.differences.empty() ? std::nullopt : std::optional{side.differences.front().begin});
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
  bool has_listed_forbidden_ = false;
  std::set<Line> comments_shown_;
  std::set<Line> similar_;
  std::span<const oracle::UncheckedChange> gone_;  ///< Those of the hunk in hand that are yet to be passed.
};

}  // namespace

std::string render_diff(const checks::Pair& pair, const oracle::Diff& diff, const TextOptions& options) {
  return View{pair, diff, options}.render();
}

}  // namespace report
