#include "oracle/doubts.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "oracle/function_scope.hpp"
#include "outputs/words.hpp"
#include "semantics/search/matcher.hpp"
#include "semantics/substitution.hpp"

namespace oracle {
namespace {

using semantics::DirectiveId;
using semantics::Kind;
using semantics::Match;
using semantics::Offset;
using semantics::Piece;
using semantics::Span;

/// Decides whether a match cuts a word in two, as `%1` does in `%12`. Plenty of good checks end in mid-word, as
/// `CHECK: _Z3foo` does, so a cut counts only if the solver introduced it and FileCheck's own match does not have it.
class WordRule {
 public:
  WordRule(const semantics::CheckFile& file, std::string_view input, const GreedyRun& greedy)
      : file_(&file), input_(input), greedy_(&greedy) {}

  [[nodiscard]] bool splits(DirectiveId id, std::size_t index, const Match& match, bool abuts) const {
    const std::vector<Match>& chosen = greedy_->matches[id];
    const Match* greedys = index < chosen.size() ? &chosen[index] : nullptr;
    if (greedys != nullptr && *greedys == match) return false;
    const auto pieces = file_->directives[id].pattern.pieces;
    const auto greedy_edge = [&](Offset Span::* edge) {
      return greedys != nullptr ? std::optional{greedys->span.*edge} : std::nullopt;
    };
    return (!abuts && cuts(pieces.front(), match.span.begin, match.span.begin - 1, greedy_edge(&Span::begin))) ||
           cuts(pieces.back(), match.span.end, match.span.end, greedy_edge(&Span::end)) ||
           cuts_capture(pieces, match, greedys);
  }

 private:
  /// A match that ends in an opening bracket has dropped the name inside it, so that counts as cutting a word too.
  [[nodiscard]] bool in_word(Offset at) const {
    if (at == Offset{} || at.value() >= input_.size()) return false;
    const bool follows_bracket = std::string_view{"([{<"}.find(input_[at.value() - 1]) != std::string_view::npos;
    return outputs::is_inside_word(input_, at) || (follows_bracket && outputs::is_word_byte(input_[at.value()]));
  }

  [[nodiscard]] bool could_take(const Piece& piece, Offset byte) const {
    return piece.kind == Piece::Kind::Regex && piece.regex->varies_in_length &&
           piece.regex->alphabet[semantics::byte_of(input_[byte.value()])];
  }

  /// Whether a match's start or end, `edge`, cuts a word. `piece` is the part of the pattern at that edge, `outside` is
  /// the byte just beyond it, and `greedys` is the same edge of FileCheck's match, if there is one.
  [[nodiscard]] bool cuts(const Piece& piece, Offset edge, Offset outside, std::optional<Offset> greedys) const {
    if (!in_word(edge) || edge == greedys) return false;
    if (could_take(piece, outside)) return true;
    return greedys ? !in_word(*greedys) : piece.is_use();
  }

  /// Whether a capture is cut in mid-word by a regex next to it, as when `[[R:%.*]]{{.*}}` captures `%1` out of `%12`.
  [[nodiscard]] bool cuts_capture(std::span<const Piece> pieces, const Match& match, const Match* greedys) const {
    std::size_t capture = 0;
    for (std::size_t at = 0; at < pieces.size(); ++at) {
      if (!pieces[at].defines) continue;
      // An empty capture would let every later use of the variable match.
      if (greedys != nullptr && match.captures[capture].empty() && !greedys->captures[capture].empty()) return true;
      const auto is_cut = [&](Offset Span::* edge, const Piece& neighbour) {
        const Offset offset = match.captures[capture].*edge;
        return neighbour.kind == Piece::Kind::Regex && in_word(offset) &&
               could_take(pieces[at], edge == &Span::begin ? offset - 1 : offset) &&
               (greedys == nullptr ? edge == &Span::end : !in_word(greedys->captures[capture].*edge));
      };
      if ((at > 0 && is_cut(&Span::begin, pieces[at - 1])) ||
          (at + 1 < pieces.size() && is_cut(&Span::end, pieces[at + 1]))) {
        return true;
      }
      ++capture;
    }
    return false;
  }

  const semantics::CheckFile* file_;
  std::string_view input_;
  const GreedyRun* greedy_;
};

/// Finds a NOT that makes the CHECK or COUNT `id` mean "exactly this many", as in `CHECK-COUNT-2: call @f` followed by
/// `CHECK-NOT: call`. The NOT must have the same pattern, or part of its literal text.
std::optional<DirectiveId> exactness_guard(const semantics::CheckFile& file, DirectiveId id) {
  const semantics::Directive& counted = file.directives[id];
  if (counted.kind != Kind::Plain) return std::nullopt;
  for (DirectiveId next = id + 1; next != file.directives.end_id() && file.directives[next].kind == Kind::Not; ++next) {
    const semantics::Directive& guard = file.directives[next];
    const auto holds_it = [&](const Piece& piece) {
      return piece.kind == Piece::Kind::Literal && piece.text.find(guard.text) != std::string_view::npos;
    };
    if (guard.text == counted.text ||
        (guard.pattern.fixed && !guard.implicit && std::ranges::any_of(counted.pattern.pieces, holds_it)))
      return next;
  }
  return std::nullopt;
}

/// Whether a label moves from an unindented line to an indented one, and so probably from a function's definition to a
/// call of it.
bool moves_into_body(std::string_view input, Span from, Span to) {
  const auto is_indented = [&](Span span) {
    return semantics::is_blank(input[span.begin == Offset{} ? 0 : input.rfind('\n', span.begin.value() - 1) + 1]);
  };
  return !to.empty() && !is_indented(from) && is_indented(to);
}

using Subjects = semantics::Table<DirectiveId, const outputs::FunctionExtent*>;

/// Whether FileCheck chose this match too. If so, it raises no doubt even in another function, since some tests check
/// several functions under one label.
bool is_greedys(const GreedyRun& greedy, DirectiveId id, const Match& match) {
  return std::ranges::any_of(greedy.matches[id], [&](const Match& chosen) { return chosen.span == match.span; });
}

/// Adds a doubt for each function whose checks match inside another function, at the first such match.
void find_strays(const outputs::FunctionMap& functions, const Subjects& subjects, const GreedyRun& greedy,
                 const semantics::Assignment& assignment, std::vector<Doubt>& doubts) {
  const outputs::FunctionExtent* reported = nullptr;
  for (const DirectiveId id : assignment.ids()) {
    for (const Match& match : assignment[id]) {
      if (subjects[id] == reported || !strays_from(subjects[id], functions, match.span) ||
          is_greedys(greedy, id, match))
        continue;
      reported = subjects[id];
      doubts.push_back(
          {Doubt::Kind::LeavesFunction, id, match.span, reported->name, functions.holding(match.span.begin)->name});
    }
  }
}

/// Finds text that a NOT forbids, and that an assignment gets round by moving an earlier match past it.
class SkippedText {
 public:
  SkippedText(const semantics::CheckFile& file, std::string_view input, const solver::Solution& solution,
              semantics::Deadline deadline)
      : file_(file), input_(input), solution_(solution), matcher_(input, deadline), values_(file.defines()) {
    for (const auto& matches : solution.assignment) {
      for (const Match& match : matches) matched_.insert(match.span);
    }
  }

  void find(const Subjects& subjects, std::vector<Doubt>& doubts) && {
    std::multimap<DirectiveId, const solver::Departure*> departures;
    for (const solver::Departure& departure : solution_.departures) departures.emplace(departure.directive, &departure);
    std::vector<Span> skipped;  // Since the last label.
    for (const DirectiveId id : file_.directives.ids()) {
      const semantics::Directive& directive = file_.directives[id];
      if (directive.kind == Kind::Label || (id != DirectiveId{} && subjects[id] != subjects[id - 1])) skipped.clear();
      if (directive.kind == Kind::Not && !skipped.empty()) {
        if (const auto found = first_match(directive, skipped)) {
          doubts.push_back({Doubt::Kind::SkipsForbidden, id, *found});
          skipped.clear();
        }
      }
      for (const Match& match : solution_.assignment[id]) bind_captures(directive.pattern, match, input_, values_);
      const auto [first, last] = departures.equal_range(id);
      for (auto each = first; each != last; ++each) note_skipped(*each->second, skipped);
    }
  }

 private:
  void note_skipped(const solver::Departure& departure, std::vector<Span>& skipped) const {
    const std::vector<Match>& matches = solution_.assignment[departure.directive];
    if (departure.index >= matches.size()) return;
    if (departure.leftmost && departure.leftmost->span.begin < matches[departure.index].span.begin)
      skipped.push_back({departure.leftmost->span.begin, matches[departure.index].span.begin});
    if (departure.avoided.kind == solver::Obstacle::Kind::Forbidden) skipped.push_back(departure.avoided.found);
  }

  /// The first match of the NOT `forbidding` in `ranges`. Text that another check matches is expected, and is ignored.
  std::optional<Span> first_match(const semantics::Directive& forbidding, const std::vector<Span>& ranges) {
    semantics::Substitution substitution;
    if (!substitution.evaluate(forbidding, values_)) return std::nullopt;
    const std::vector<semantics::Operand> operands{substitution.texts().begin(), substitution.texts().end()};
    for (Span range : ranges) {
      while (const Match* match = range.empty() ? nullptr : matcher_.first(forbidding.pattern, operands, range)) {
        if (!match->span.empty() && !is_matched(match->span)) return match->span;
        range.begin = std::min(range.end, std::max(match->span.end, range.begin + 1));
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_matched(Span text) const {
    const auto after = matched_.lower_bound({text.end, text.end});
    return after != matched_.begin() && std::prev(after)->overlaps(text);
  }

  const semantics::CheckFile& file_;
  std::string_view input_;
  const solver::Solution& solution_;
  semantics::Matcher matcher_;
  semantics::Bindings values_;
  std::set<Span> matched_;
};

}  // namespace

std::vector<Doubt> find_doubts(const semantics::CheckFile& file, std::string_view input, const GreedyRun& greedy,
                               const solver::Solution& solution, semantics::Deadline deadline) {
  std::set<Offset> ends;
  for (const auto& matches : solution.assignment) {
    for (const Match& match : matches) ends.insert(match.span.end);
  }
  std::vector<Doubt> doubts;
  const WordRule words{file, input, greedy};
  for (const DirectiveId id : file.directives.ids()) {
    const std::vector<Match>& matches = solution.assignment[id];
    for (std::size_t index = 0; index < matches.size(); ++index) {
      if (!words.splits(id, index, matches[index], ends.contains(matches[index].span.begin))) continue;
      doubts.push_back({Doubt::Kind::SplitsWord, id, matches[index].span});
      break;
    }
  }
  for (const solver::Departure& departure : solution.departures) {
    const std::vector<Match>& matches = solution.assignment[departure.directive];
    if (departure.index >= matches.size()) continue;
    const Span span = matches[departure.index].span;
    const bool is_label = file.directives[departure.directive].kind == Kind::Label;
    if (is_label && departure.index == 0 && departure.leftmost &&
        moves_into_body(input, departure.leftmost->span, span)) {
      doubts.push_back({Doubt::Kind::LabelInBody, departure.directive, span});
    }
    if (departure.needs_sibling_anchor) doubts.push_back({Doubt::Kind::SiblingAnchor, departure.directive, span});
    if (departure.leftmost && departure.leftmost->span.end <= span.begin &&
        exactness_guard(file, departure.directive)) {
      doubts.push_back({Doubt::Kind::SkipsMatch, departure.directive, departure.leftmost->span});
    }
  }
  const outputs::FunctionMap functions{input};
  const Subjects subjects = checked_functions(file, functions, solution.assignment);
  find_strays(functions, subjects, greedy, solution.assignment, doubts);
  // A SkipsMatch doubt already reports the same skipped text, and more clearly.
  if (std::ranges::count(doubts, Doubt::Kind::SkipsMatch, &Doubt::kind) == 0)
    SkippedText{file, input, solution, deadline}.find(subjects, doubts);
  std::ranges::stable_sort(doubts, {}, &Doubt::directive);
  return doubts;
}

solver::Restrictions restrictions_against_doubts(const semantics::CheckFile& file, std::string_view input,
                                                 const GreedyRun& greedy, const semantics::Assignment& doubted) {
  solver::Restrictions restrictions{.sibling_anchors = false};
  const auto functions = std::make_shared<const outputs::FunctionMap>(input);
  restrictions.admits = [&file, input, &greedy, words = WordRule{file, input, greedy}, functions,
                         subjects = checked_functions(file, *functions, doubted)](DirectiveId id, std::size_t index,
                                                                                  const Match& match, bool abuts) {
    if (file.directives[id].kind != Kind::Label && strays_from(subjects[id], *functions, match.span) &&
        !is_greedys(greedy, id, match))
      return false;
    const std::vector<Match>& chosen = greedy.matches[id];
    if (file.directives[id].kind == Kind::Label && !chosen.empty() &&
        moves_into_body(input, chosen.front().span, match.span))
      return false;
    return !words.splits(id, index, match, abuts);
  };
  for (const DirectiveId id : file.directives.ids()) {
    if (const auto guard = exactness_guard(file, id)) restrictions.guards.emplace_back(id, *guard);
  }
  return restrictions;
}

}  // namespace oracle
