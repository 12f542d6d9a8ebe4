#include "oracle/diff/old_lines.hpp"

#include <set>

#include "oracle/diff/common_words.hpp"
#include "outputs/instructions.hpp"

namespace oracle::diff {
namespace {

/// The tokens of a line, whose texts may have been replaced.
struct Tokens {
  explicit Tokens(std::string_view line) {
    for (const outputs::Token& token : outputs::read_line(line)) {
      spans.push_back(token.span);
      texts.push_back(slice(line, token.span));
      stems.push_back(unnumbered(line, token));
      shapes.push_back(may_be_renumbered(line, token) ? any_name : texts.back());
    }
  }

  [[nodiscard]] std::string joined() const {
    std::string line;
    for (const std::string_view text : texts) line += text;
    return line;
  }

  /// The text of the tokens from `first` to before `end`, without the blanks around it.
  [[nodiscard]] Span span_of(std::size_t first, std::size_t end) const {
    while (first < end && texts[first] == " ") ++first;
    while (first < end && texts[end - 1] == " ") --end;
    const Offset place = first > 0 ? spans[first - 1].end : Offset{};
    return first < end ? spans[first].hull(spans[end - 1]) : Span{place, place};
  }

  static constexpr std::string_view any_name = "%%";
  std::vector<Span> spans;
  std::vector<std::string_view> texts;
  std::vector<std::string_view> stems;   ///< The same, without the numbers of names.
  std::vector<std::string_view> shapes;  ///< The same, with `any_name` for each name.
};

std::vector<WordChange> words_that_differ(const Tokens& was, const Tokens& is) {
  const std::vector<std::pair<std::size_t, std::size_t>> common = common_words(was.texts, is.texts);
  // Between two differences, a run of common blanks and punctuation is mere chance.
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (auto first = common.begin(), end = first; first != common.end(); first = end) {
    for (end = first + 1; end != common.end() && *end == std::pair{end[-1].first + 1, end[-1].second + 1};) ++end;
    const bool is_at_edge =
        first->first + first->second == 0 || end[-1] == std::pair{was.texts.size() - 1, is.texts.size() - 1};
    const auto is_word = [&](const auto& pair) { return outputs::has_word_byte(was.texts[pair.first]); };
    if (is_at_edge || std::any_of(first, end, is_word)) pairs.insert(pairs.end(), first, end);
  }
  pairs.emplace_back(was.texts.size(), is.texts.size());
  std::vector<WordChange> changes;
  std::size_t old_first = 0;
  std::size_t new_first = 0;
  for (const auto& [old_end, new_end] : pairs) {
    const WordChange change{was.span_of(old_first, old_end), is.span_of(new_first, new_end)};
    if (!change.expected.empty() || !change.actual.empty()) changes.push_back(change);
    old_first = old_end + 1;
    new_first = new_end + 1;
  }
  return changes;
}

class OldLineWriter {
 public:
  OldLineWriter(const Pairer& pairer, const FixedPoints& fixed, Diff& diff)
      : input_(pairer.input), fixed_(fixed), diff_(diff), old_{fixed.old, fixed.successors} {}

  /// Where the pairing has overruled the line diff, as the values of variables may make it, the pairing stands.
  void follow(const Alignment& alignment) {
    LineMap predecessors = fixed_.predecessors;
    std::set<Line> settled;
    for (const RowId row : alignment.rows.ids()) {
      const std::optional<Placement>& placement = alignment.rows[row].placement;
      const Line was = fixed_.old_line(row);
      if (!placement || was > old_.text.last_line() || !settled.insert(was).second) continue;
      const Line is = input_.line_of(placement->range.begin);
      const std::optional<Line> rival = predecessors[is];
      if (rival && *rival != was && settled.contains(*rival)) continue;
      if (rival) old_.successors[*rival].reset();
      if (const std::optional<Line> left = old_.successors[was]) predecessors[*left].reset();
      old_.successors[was] = is;
      predecessors[is] = was;
    }
  }

  void write() && {
    std::set<Line> edited;
    for (Edit& edit : diff_.edits) {
      if (edit.op != Edit::Op::Missing) edited.insert(edit.line);
      if (edit.old) complete(edit, *edit.old);
    }
    std::vector<bool> is_new(input_.last_line().value() + 1, true);
    Line above;
    for (const Line line : ids_between(Line{1}, old_.text.last_line() + 1)) {
      const std::optional<Line> now = old_.successors[line];
      above = now.value_or(above);
      if (now && *now <= input_.last_line()) is_new[now->value()] = false;
      if (!old_.stale.contains(line) && !(now && edited.contains(*now))) add_if_changed(line, now, above);
    }
    for (const Line line : ids_between(Line{1}, input_.last_line() + 1)) {
      if (is_new[line.value()] && !edited.contains(line) && !is_blank(input_.text_of(line)))
        diff_.unchecked.push_back({.line = line});
    }
    std::ranges::stable_sort(diff_.unchecked, {},
                             [](const UncheckedChange& each) { return std::pair{each.line, each.is_gone}; });
    diff_.remembered = std::make_shared<const OldOutput>(std::move(old_));
  }

 private:
  static bool is_blank(std::string_view line) { return semantics::trim(line).empty(); }

  /// Each name whose definition is still there gets the name that it has now.
  [[nodiscard]] Tokens in_new_names(Line line) const {
    const Span whole = old_.text.span_of(line);
    Tokens tokens{old_.text.text_of(line)};
    for (std::size_t at = 0; at < tokens.texts.size(); ++at) {
      if (tokens.shapes[at] != Tokens::any_name) continue;
      const Offset place = whole.begin + tokens.spans[at].begin.value();
      const std::optional<Offset> origin =
          fixed_.old_reading.origin_of(fixed_.old_reading.name_at(place), {place, place + 1});
      const Line definition = origin ? old_.text.line_of(*origin) : line;
      const std::optional<Line> now = old_.successors[definition];
      if (now) tokens.texts[at] = name_now(tokens.texts[at], old_.text.text_of(definition), input_.text_of(*now));
    }
    return tokens;
  }

  /// `was` is the line that defines `name`, and `is` what that has become.
  [[nodiscard]] std::string_view name_now(std::string_view name, std::string_view was, std::string_view is) const {
    const Tokens old_tokens{was};
    const Tokens new_tokens{is};
    // A block has no `%` where it is defined.
    const auto names_it = [&](std::string_view text) {
      return text == name || (name[0] == '%' && text == name.substr(1));
    };
    for (const auto& [one, other] : common_words(old_tokens.shapes, new_tokens.shapes)) {
      if (old_tokens.shapes[one] != Tokens::any_name || !names_it(old_tokens.texts[one])) continue;
      // An argument, or a name that is defined nowhere, is the same only if nothing but its number has changed.
      if (outputs::subject_of(was) != old_tokens.texts[one] && old_tokens.stems[one] != new_tokens.stems[other]) break;
      if (old_tokens.texts[one] == name) return new_tokens.texts[other];
      return *labels_.insert("%" + std::string{new_tokens.texts[other]}).first;
    }
    return name;
  }

  void complete(const Edit& edit, OldLine& old) {
    old.text = old_.text.text_of(old.line);
    Tokens was = in_new_names(old.line);
    // The checks know better which value each name that they cover should have.
    const std::string wanted_text = edit.text.value_or("").substr(0, edit.text.value_or("").find('\n'));
    const Tokens wanted{wanted_text};
    for (const auto& [one, other] : common_words(was.shapes, wanted.shapes)) was.texts[one] = wanted.texts[other];
    old.in_new_names = was.joined();
    if (edit.op != Edit::Op::Missing) old.words = words_that_differ(was, Tokens{input_.text_of(edit.line)});
    old_.stale.emplace(old.line, old.in_new_names);
    if (edit.function.empty()) return;
    const outputs::FunctionExtent* gone = fixed_.old_reading.functions().holding(old_.text.span_of(old.line).end);
    const Line last = gone != nullptr ? std::min(old_.text.line_of(gone->text.end), old_.text.last_line()) : old.line;
    for (const Line line : ids_between(old.line, last + 1)) old_.stale.emplace(line, old_.text.text_of(line));
  }

  void add_if_changed(Line line, std::optional<Line> now, Line above) {
    const std::string_view text = old_.text.text_of(line);
    if (is_blank(text) || (now && text == input_.text_of(*now))) return;
    UncheckedChange change{above, !now, OldLine{line, std::string{text}}};
    if (now) change.old->words = words_that_differ(in_new_names(line), Tokens{input_.text_of(*now)});
    if (!now || !change.old->words.empty()) diff_.unchecked.push_back(std::move(change));
  }

  const semantics::Source& input_;
  const FixedPoints& fixed_;
  Diff& diff_;
  OldOutput old_;
  mutable std::set<std::string> labels_;
};

}  // namespace

void add_old_lines(const Pairer& pairer, const FixedPoints& fixed, const Alignment& alignment, Diff& diff) {
  OldLineWriter writer{pairer, fixed, diff};
  writer.follow(alignment);
  std::move(writer).write();
}

}  // namespace oracle::diff
