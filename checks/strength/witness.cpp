#include "checks/strength/witness.hpp"

#include <algorithm>
#include <set>

#include "checks/edit/draft.hpp"
#include "checks/strength/counterparts.hpp"
#include "checks/strength/slip_judge.hpp"

namespace checks {
namespace {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Line;
using semantics::Source;
using semantics::Span;

/// Of a longer line, the first and the last words are tried.
constexpr std::size_t most_words_at_each_end = 40;
/// A line that no pattern is likely to match.
constexpr std::string_view foreign_line = "~";

bool is_blank_line(const Source& output, Line line) {
  return line != Line{} && line <= output.last_line() && semantics::trim(output.text_of(line)).empty();
}

/// `%{{.*}}: i32` also takes `%x : i32`, which is no wrong output.
bool differs_in_more_than_blanks(std::string_view one, std::string_view other) {
  const auto without_blanks = std::views::filter([](char c) { return c != ' '; });
  return !std::ranges::equal(one | without_blanks, other | without_blanks);
}

/// The words between the bars of a regex, or else the bytes of its list in brackets.
std::set<std::string_view> choices_in(std::string_view regex) {
  std::set<std::string_view> choices;
  const bool is_list = regex.starts_with('[') && std::all_of(regex.begin() + 1, regex.end() - 1, semantics::is_word);
  for (std::size_t at = 1; is_list && at + 1 < regex.size(); ++at) choices.insert(regex.substr(at, 1));
  for (const Span token : semantics::contains(regex, "|") ? outputs::tokens_of(regex) : std::vector<Span>{}) {
    if (outputs::has_word_byte(slice(regex, token))) choices.insert(slice(regex, token));
  }
  return choices;
}

std::multiset<std::string_view> wordings_of(const semantics::CheckFile& file) {
  std::multiset<std::string_view> wordings;
  for (const semantics::Directive& directive : file.directives) {
    if (directive.line != Line{} && directive.kind != Kind::EndOfInput) wordings.insert(whole_text(directive));
  }
  return wordings;
}

class WitnessFinder {
 public:
  explicit WitnessFinder(const StrengthQuestion& question)
      : question_(question),
        was_(question.old_output.text),
        is_(question.new_output),
        stale_(question.old_output.stale),
        old_(question.old_checks, was_, question.deadline),
        new_(question.new_checks, is_, question.deadline) {}

  std::vector<Witness> find() && {
    if (!new_.passes()) return {};
    if (!old_.passes()) return {{.slip = {Slip::Kind::Unknown}}};
    find_concerned();
    for (const Line line : concerned_) {
      const std::optional<Line> now = successor(line);
      if (now && try_line(line, *now)) witnesses_.back().check = old_check(checkers_.at(line)).line;
    }
    try_captures();
    try_lost_lines();
    try_new_lines();
    for (const SlipJudge::Place& gap : old_.gaps()) try_not(gap);
    const Slip old{Slip::Kind::Old, Line{1}, semantics::whole(is_.text()), std::string{was_.text()}};
    if (witnesses_.empty() && question_.heeds_names && question_.old_output.is_wrong &&
        differs_in_more_than_blanks(was_.text(), is_.text()) && !new_.catcher_in_whole(old))
      witnesses_.push_back({old, "", Line{}});
    return std::move(witnesses_);
  }

 private:
  [[nodiscard]] std::optional<Line> successor(Line old_line) const {
    return old_line == Line{} || old_line > was_.last_line() ? std::nullopt : question_.old_output.successors[old_line];
  }
  [[nodiscard]] const semantics::Directive& old_check(DirectiveId id) const {
    return question_.old_checks.directives[id];
  }

  /// The old lines whose text has changed, or whose check has.
  void find_concerned() {
    std::ranges::set_difference(wordings_of(question_.old_checks), wordings_of(question_.new_checks),
                                std::inserter(gone_, gone_.end()));
    for (const SlipJudge::Place& match : old_.matches()) {
      const Line line = was_.line_of(match.span.begin);
      const std::string_view text = whole_text(old_check(match.directive));
      if (stale_.contains(line) || line > was_.last_line() || gone_.contains(text)) concerned_.insert(line);
      checkers_.try_emplace(line, match.directive);
    }
  }

  bool add(const Slip& slip, Line check) {
    witnesses_.push_back({slip, slip.shown(is_), check});
    return true;
  }

  /// Adds `slip` as a witness if the new checks pass it, and the old ones catch one of `old_slips`.
  bool try_slip(const Slip& slip, const std::vector<Slip>& old_slips, std::optional<Kind> caught_by = std::nullopt) {
    if (old_slips.empty() || new_.catcher(slip)) return false;
    for (const Slip& old_slip : old_slips) {
      const std::optional<DirectiveId> catcher = old_.catcher(old_slip);
      if (!catcher || caught_by.value_or(old_check(*catcher).kind) != old_check(*catcher).kind) continue;
      return add(slip, old_check(*catcher).line);
    }
    return false;
  }

  bool try_line(Line old_line, Line line) {
    const auto both = [&](const auto& make, std::optional<Kind> caught_by = std::nullopt) {
      return try_slip(make(is_, line), {make(was_, old_line)}, caught_by);
    };
    const auto doubled = [](const Source& output, Line at) {
      return with_text_above(output, at + 1, output.text_of(at), Slip::Kind::Doubled);
    };
    const auto inserted = [](const Source& output, Line at) {
      return with_text_above(output, at, foreign_line, Slip::Kind::Inserted);
    };
    const Slip restored{Slip::Kind::Restored, line, is_.span_of(line),
                        stale_.contains(old_line) ? stale_.at(old_line) : std::string{is_.text_of(line)}};
    const bool is_restored = question_.heeds_names && question_.old_output.is_wrong &&
                             differs_in_more_than_blanks(restored.text, is_.text_of(line)) && !new_.catcher(restored);
    const bool keeps_its_place = successor(old_line - 1).value_or(Line{}) < line && !is_blank_line(is_, line - 1);
    const std::vector<Counterparts> words =
        counterparts(old_reading_, was_.span_of(old_line), new_reading_, is_.span_of(line));
    return try_words(words) || try_alternatives(old_line, line, words) || (is_restored && add(restored, {})) ||
           try_moved_values(old_line, line) || both(with_line_dropped) || both(doubled, Kind::Not) ||
           (keeps_its_place && both(inserted));
  }

  bool try_words(const std::vector<Counterparts>& words) {
    for (const Counterparts& word : words) {
      if (!word.same && word.replaced.size() == 1)
        renames_[slice(was_.text(), word.replaced.front())] = slice(is_.text(), word.word.span);
    }
    const Counterparts* operand = nullptr;
    for (std::size_t index = 0; index < words.size(); ++index) {
      if (index >= most_words_at_each_end && index + most_words_at_each_end < words.size()) continue;
      const Counterparts& word = words[index];
      if (!question_.heeds_names && is_name(word.word.role)) continue;
      std::vector<Slip> old_slips;
      if (word.same) old_slips.push_back(with_word_changed(was_, *word.same));
      for (const Span other : word.replaced) old_slips.push_back(with_word_changed(was_, other));
      if (const auto at = word.inserted_at) old_slips.push_back({{}, was_.line_of(*at), {*at, *at}, " x"});
      if (try_slip(with_word_changed(is_, word.word.span), old_slips)) return true;
      if (!word.same || (word.word.role != outputs::Role::Value && word.word.role != outputs::Role::Register)) continue;
      if (operand != nullptr && try_slip(with_words_swapped(is_, operand->word.span, word.word.span),
                                         {with_words_swapped(was_, operand->same.value_or(Span{}), *word.same)}))
        return true;
      operand = &word;
    }
    return false;
  }

  /// A new regex such as `{{divu|divs}}` or `div{{[su]}}` itself names the wrong words that it lets through.
  bool try_alternatives(Line old_line, Line line, const std::vector<Counterparts>& words) {
    const auto match = std::ranges::lower_bound(new_.matches(), is_.span_of(line).begin, {},
                                                [](const SlipJudge::Place& each) { return each.span.begin; });
    if (match == new_.matches().end()) return false;
    std::set<std::string_view> choices;
    for (const semantics::Piece& piece : question_.new_checks.directives[match->directive].pattern.pieces) {
      if (piece.kind == semantics::Piece::Kind::Regex && !piece.defines &&
          !semantics::contains(old_check(checkers_.at(old_line)).text, piece.regex->source))
        choices.merge(choices_in(piece.regex->source));
    }
    for (const Counterparts& word : words | std::views::take(most_words_at_each_end)) {
      const Span old = word.same.value_or(Span{});
      for (const std::string_view choice : word.same ? choices : std::set<std::string_view>{}) {
        const auto try_at = [&](std::size_t at, std::size_t size) {
          const auto slip_in = [&](Line on, Span span) {
            return Slip{Slip::Kind::Changed, on, {span.begin + at, span.begin + at + size}, std::string{choice}};
          };
          return try_slip(slip_in(line, word.word.span), {slip_in(old_line, old)});
        };
        if (try_at(0, old.size())) return true;
        for (std::size_t at = 0; at + choice.size() <= std::min(old.size(), most_words_at_each_end); ++at) {
          if (try_at(at, choice.size())) return true;
        }
      }
    }
    return false;
  }

  /// An operand that has left the line may have gone to the next one that is checked, and be hidden by a wildcard
  /// there.
  bool try_moved_values(Line old_line, Line line) {
    const auto next = std::ranges::upper_bound(new_.matches(), is_.span_of(line).end, {},
                                               [](const SlipJudge::Place& each) { return each.span.begin; });
    if (next == new_.matches().end() || !question_.heeds_names) return false;
    const auto find_in = [&](Span text, std::string_view word) {
      const std::span<const outputs::Occurrence> all = new_reading_.occurrences(word, text);
      return all.empty() ? std::nullopt : std::optional{Span{all.front().at, all.front().at + word.size()}};
    };
    return std::ranges::any_of(old_reading_.tokens_on(was_.span_of(old_line)), [&](const outputs::Token& token) {
      const std::string_view word = slice(was_.text(), token.span);
      if (token.role != outputs::Role::Value || find_in(is_.span_of(line), word)) return false;
      const std::optional<Span> moved = find_in(next->span, word);
      return moved && try_slip(with_word_changed(is_, *moved), {with_word_changed(was_, token.span)});
    });
  }

  /// A check such as `br label %[[EXIT:.*]]` says where the branch goes only as long as another check uses EXIT.
  void try_captures() {
    std::map<Span, Line> captures;
    for (const Line line : question_.heeds_names ? concerned_ : std::set<Line>{}) {
      // If the reader's line is gone, there is nothing left to tie the capture to.
      if (!successor(line)) continue;
      const DirectiveId id = checkers_.at(line);
      for (const semantics::Piece& piece : old_check(id).pattern.pieces) {
        const SlipJudge::Value* value = piece.is_use() ? old_.value_read(id, piece.variable) : nullptr;
        if (value != nullptr && !value->captured.empty()) captures.try_emplace(value->captured, old_check(id).line);
      }
    }
    for (const auto& [span, user] : captures) {
      const Line old_line = was_.line_of(span.begin);
      const std::optional<Line> line = successor(old_line);
      const std::string_view subject = outputs::subject_of(was_.text_of(old_line));
      if (!line || is_.text_of(*line) != was_.text_of(old_line) ||
          (!subject.empty() && was_.span_of(subject).contains(span)) ||
          !outputs::is_word_byte(was_.text()[span.end.value() - 1]) ||
          !semantics::contains(slice(was_.text(), outputs::word_at(was_.text(), span.begin)), "%"))
        continue;
      const semantics::Offset begin = is_.span_of(*line).begin + (span.begin - was_.span_of(old_line).begin);
      const Slip slip = with_word_changed(is_, {begin, begin + span.size()});
      // An argument is defined where it is captured.
      const outputs::FunctionExtent* function = new_reading_.functions().holding(begin);
      if ((function == nullptr || !function->signature.contains(slip.span)) && !new_.catcher(slip) &&
          old_.catcher(with_word_changed(was_, span)))
        add(slip, user);
    }
  }

  /// Where checked lines are gone, the new checks should not pass both with and without them.
  void try_lost_lines() {
    for (Line first{1}; first <= was_.last_line(); ++first) {
      if (successor(first)) continue;
      Line last = first;
      while (last < was_.last_line() && !successor(last + 1)) ++last;
      const Line below = successor(first - 1).value_or(Line{}) + 1;
      std::string text;
      for (const Line line : ids_between(first, last + 1))
        text.append(line == first ? "" : "\n").append(stale_.contains(line) ? stale_.at(line) : was_.text_of(line));
      const Slip slip = with_text_above(is_, below, text, Slip::Kind::Returned);
      const auto stale = stale_.lower_bound(first);
      const auto checker = stale != stale_.end() ? checkers_.lower_bound(stale->first) : checkers_.end();
      // A block may come and go between two others. The branch to it tells.
      const bool is_whole_block = last > first && (is_blank_line(is_, below) || is_blank_line(is_, below - 1));
      if (checker != checkers_.end() && checker->first <= last && !is_whole_block && !new_.catcher(slip))
        witnesses_.push_back({slip, std::string{old_check(checker->second).text}, old_check(checker->second).line});
      first = last;
    }
  }

  /// The new output is itself a witness if it has a line that a NOT forbade.
  void try_new_lines() {
    if (old_.gaps().empty()) return;
    semantics::Table<Line, Line> predecessors{is_.last_line().value() + 2};
    for (const Line line : ids_between(Line{1}, was_.last_line() + 1))
      predecessors[successor(line).value_or(Line{})] = line;
    Line above;
    for (const Line line : ids_between(Line{1}, is_.last_line() + 1)) {
      if (predecessors[line] != Line{}) {
        above = predecessors[line];
        continue;
      }
      const auto catcher = old_.catcher(with_text_above(was_, above + 1, is_.text_of(line), Slip::Kind::Inserted));
      if (catcher && old_check(*catcher).kind == Kind::Not)
        add({Slip::Kind::Unchanged, line, {}, ""}, old_check(*catcher).line);
    }
  }

  /// Text that a NOT forbids, in the words of the old output and then of the new.
  [[nodiscard]] std::pair<std::string, std::string> forbidden_text(DirectiveId id) const {
    const semantics::Pattern& pattern = old_check(id).pattern;
    oracle::PieceTexts texts;
    for (const semantics::Piece& piece : pattern.pieces) {
      const bool is_use = piece.kind == semantics::Piece::Kind::StringUse;
      const SlipJudge::Value* value = is_use ? old_.value_read(id, piece.variable) : nullptr;
      texts.push_back(value != nullptr ? std::optional{value->text} : std::nullopt);
    }
    std::string text = oracle::WordPattern{pattern, texts}.sample();
    std::string renamed;
    for (const Span token : outputs::tokens_of(text)) {
      const std::string word{slice(text, token)};
      const auto rename = renames_.find(word);
      const auto symbol = renames_.find("@" + word);
      renamed += rename != renames_.end() ? rename->second : symbol != renames_.end() ? symbol->second.substr(1) : word;
    }
    return {std::move(text), std::move(renamed)};
  }

  /// Puts a NOT's text at both ends of its range, if it or a line that bounds the range has changed.
  void try_not(const SlipJudge::Place& gap) {
    const Line first = gap.span.begin == semantics::Offset{} ? Line{} : was_.line_of(gap.span.begin);
    const Line last = was_.line_of(gap.span.end);
    const semantics::Directive& directive = old_check(gap.directive);
    const bool is_gone = !directive.implicit && gone_.contains(whole_text(directive));
    if (first == last || (!is_gone && !concerned_.contains(first) && !concerned_.contains(last))) return;
    const auto [text, renamed] = forbidden_text(gap.directive);
    const auto try_above = [&, &text = text, &renamed = renamed](Line old_line, Line line) {
      return !new_.catcher(with_text_above(is_, line, renamed, Slip::Kind::Inserted)) &&
             try_slip(with_text_above(is_, line, text, Slip::Kind::Inserted),
                      {with_text_above(was_, old_line, text, Slip::Kind::Inserted)}, Kind::Not);
    };
    const std::optional<Line> above = first == Line{} ? Line{} : successor(first);
    if (above && try_above(first + 1, *above + 1)) return;
    if (const std::optional<Line> below = successor(last)) try_above(last, *below);
  }

  const StrengthQuestion& question_;
  const Source& was_;
  const Source& is_;
  const std::map<Line, std::string>& stale_;
  outputs::Reading old_reading_{was_.text()};
  outputs::Reading new_reading_{is_.text()};
  SlipJudge old_;
  SlipJudge new_;
  std::set<std::string_view> gone_;  ///< The wordings that the new checks have less often.
  std::set<Line> concerned_;
  std::map<Line, DirectiveId> checkers_;  ///< For each old line that has a match, its first check.
  std::map<std::string_view, std::string_view, std::less<>> renames_;
  std::vector<Witness> witnesses_;
};

}  // namespace

oracle::OldOutput unchanged(const Source& output) {
  oracle::OldOutput old = oracle::undone(output, {}, semantics::Blanks::Keep);
  old.is_wrong = false;
  return old;
}

std::vector<Witness> find_witnesses(const StrengthQuestion& question) { return WitnessFinder{question}.find(); }

}  // namespace checks
