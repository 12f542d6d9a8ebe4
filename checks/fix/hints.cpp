#include "checks/fix/hints.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "checks/fix/perl_escapes.hpp"
#include "checks/fix/structure_hints.hpp"
#include "oracle/function_scope.hpp"
#include "outputs/tokens.hpp"

namespace checks {
namespace {

using semantics::Directive;
using semantics::DirectiveId;
using semantics::Kind;
using semantics::Line;
using semantics::Piece;

using Changes = std::map<DirectiveId, std::vector<semantics::Splice>>;

class Adviser {
 public:
  Adviser(const Draft& draft, const semantics::Source& saved_input, const semantics::Source& input,
          const oracle::Explanation& explanation, semantics::Deadline deadline)
      : draft_(draft),
        file_(draft.file()),
        saved_input_(saved_input),
        input_(input),
        explanation_(explanation),
        deadline_(deadline) {}

  Advice advise() && {
    for (const oracle::Edit& edit : explanation_.diff.edits) note_invisibles(edit);
    try_lookalikes();
    try_option(Hint::Kind::IgnoreCase, &semantics::Options::ignore_case, true);
    try_posix_classes();
    try_literal();
    // CHECK-DAG would also allow extra lines in between, but a plain CHECK is the better hint for that.
    if (!try_suggestion(join_sames_to_dags(draft_)) && !try_any_line()) try_any_order();
    try_suggestion(reorder_sames(draft_, input_, explanation_.diff, deadline_));
    try_suggestion(rename_values(draft_, input_, explanation_.diff));
    try_suggestion(end_nots(draft_, input_, explanation_));
    try_option(Hint::Kind::PartOfLine, &semantics::Options::match_full_lines, false);
    try_option(Hint::Kind::LooseBlanks, &semantics::Options::strict_whitespace, false);
    // In UTF-16, a NUL comes between each CR and its LF, so the CRs only seem to be lone.
    if (invisibles_.contains({oracle::Confusable::Nul, false})) invisibles_.erase({oracle::Confusable::LoneCr, false});
    for (const auto& [kind, line] : invisibles_) advice_.invisibles.push_back({kind.first, kind.second, line});
    return std::move(advice_);
  }

 private:
  /// Whether the changed checks pass on `input`, with each block that failed now matching inside the function that its
  /// label names. A hint that passes by matching in the next function would make a real bug look like a slip in the
  /// test.
  [[nodiscard]] bool passes(const Draft& changed, std::string_view input) const {
    if (!changed.passes(input, deadline_)) return false;
    const semantics::Assignment matches = oracle::run_greedy(changed.file(), input, deadline_).matches;
    const outputs::FunctionMap functions{input};
    const auto subjects = oracle::checked_functions(changed.file(), functions, matches);
    return std::ranges::none_of(explanation_.blocks, [&](const oracle::Block& block) {
      return std::ranges::any_of(
          ids_between(block.first, std::min(block.last + 1, matches.end_id())), [&](DirectiveId id) {
            return !matches[id].empty() && oracle::strays_from(subjects[id], functions, matches[id].back().span);
          });
    });
  }

  void note(std::string_view text, bool in_checks, Line line) {
    // An edit's expected text can include values from the input, so blame the check file only for characters that are
    // really on the check's line.
    const std::vector<oracle::Confusable> there =
        oracle::confusables_in(in_checks && line != Line{} ? file_.source().text_of(line) : text);
    for (const oracle::Confusable confusable : oracle::confusables_in(text)) {
      if (std::ranges::count(there, confusable) > 0) invisibles_.try_emplace({confusable, in_checks}, line);
    }
  }

  void note_invisibles(const oracle::Edit& edit) {
    const Line check_line = file_.directives[edit.directives.front()].line;
    if (edit.op == oracle::Edit::Op::Missing) note(edit.expected, true, check_line);
    if (edit.op == oracle::Edit::Op::Extra &&
        semantics::trim_left(oracle::as_it_looks(input_.text_of(edit.line))).empty())
      note(input_.text_of(edit.line), false, edit.line);
    if (edit.op == oracle::Edit::Op::Forbidden) return;
    for (const oracle::WordChange& change : edit.words) {
      note(slice(edit.expected, change.expected), true, check_line);
      note(slice(input_.text_of(edit.line), change.actual), false, edit.line);
    }
  }

  void try_lookalikes() {
    if (oracle::confusables_in(input_.text()).empty() && oracle::confusables_in(file_.source().text()).empty()) return;
    const Draft plain{{draft_.saved().name(), oracle::as_it_looks(file_.source().text())}, file_.options};
    std::string as_breaks{input_.text()};
    std::ranges::replace(as_breaks, '\r', '\n');
    const auto passes_on = [&](std::string_view text) {
      return passes(plain, canonical(oracle::as_it_looks(text), file_.options.blanks()));
    };
    if (!passes_on(input_.text()) && !passes_on(as_breaks)) return;
    advice_.hints.push_back({Hint::Kind::Lookalikes, {}, {}});
    if (!invisibles_.empty()) return;
    for (const Line line : ids_between(Line{1}, input_.last_line() + 1)) note(input_.text_of(line), false, line);
  }

  void try_option(Hint::Kind kind, bool semantics::Options::* option, bool value) {
    semantics::Options options = file_.options;
    if (std::exchange(options.*option, value) == value) return;
    if (passes({draft_.saved(), options}, canonical(std::string{saved_input_.text()}, options.blanks())))
      advice_.hints.push_back({kind, {}, {}});
  }

  bool try_suggestion(std::optional<Suggestion> suggestion) {
    if (!suggestion) return false;
    const Draft changed = draft_.with(std::move(suggestion->splices));
    // A check that ends a NOT's range is meant to match past the function.
    const bool may_stray = suggestion->hint.kind == Hint::Kind::EndOfFunction;
    if (may_stray ? !changed.passes(input_.text(), deadline_) : !passes(changed, input_.text())) return false;
    advice_.hints.push_back(std::move(suggestion->hint));
    return true;
  }

  void try_posix_classes() {
    Changes changes;
    for (const DirectiveId id : file_.directives.ids()) {
      for (const Piece& piece : file_.directives[id].pattern.pieces) {
        if (piece.kind != Piece::Kind::Regex || piece.expression != nullptr || !file_.source().holds(piece.text))
          continue;
        if (std::string regex = with_posix_classes(piece.text); regex != piece.text)
          changes[id].push_back(draft_.replace(piece.text, std::move(regex)));
      }
    }
    try_changes(Hint::Kind::PosixClass, changes);
  }

  /// Tries `{LITERAL}`, for brackets that were meant as text, as in `[[gnu::cold]]`.
  void try_literal() {
    Changes changes;
    for (const oracle::Conflict& conflict : explanation_.conflicts) {
      const Directive& directive = file_.directives[conflict.focus()];
      const bool has_blocks =
          directive.text.find("[[") != std::string_view::npos || directive.text.find("{{") != std::string_view::npos;
      if (directive.implicit || directive.literal || !has_blocks || directive.kind == Kind::Empty ||
          directive.kind == Kind::Not)
        continue;
      const std::string_view head = whole_text(directive);
      changes[conflict.focus()] = {draft_.replace(head.substr(head.find(':'), 0), "{LITERAL}")};
    }
    try_changes(Hint::Kind::Literal, changes);
  }

  /// Tries CHECK-DAG, for output whose lines changed places. It starts with the failing directives and the one above
  /// each, and widens the group a few times.
  void try_any_order() {
    // CHECK-DAG can also get round a failing NOT, or let a check take some other line. A hint about order would then be
    // misleading.
    const auto is_reordering = [](const oracle::Edit& edit) {
      return edit.op == oracle::Edit::Op::Moved && edit.words.empty();
    };
    if (!std::ranges::all_of(explanation_.diff.edits, is_reordering)) return;
    const auto may_join = [&](DirectiveId id) {
      const Directive& directive = file_.directives[id];
      // A line that crosses the label of a block is in another block, which is more than a matter of order.
      const std::vector<outputs::Token> tokens = outputs::read_line(outputs::with_holes(directive.text));
      if (std::ranges::count(tokens, outputs::Role::Block, &outputs::Token::role) > 0 && directive.text.ends_with(':'))
        return false;
      return (directive.kind == Kind::Plain && directive.count == 1) || directive.kind == Kind::Next ||
             directive.kind == Kind::Dag;
    };
    std::set<DirectiveId> group;
    for (const oracle::Conflict& conflict : explanation_.conflicts) group.insert(conflict.focus());
    for (std::size_t reach = 0; reach < 4; ++reach) {
      std::set<DirectiveId> wider = group;
      for (const DirectiveId id : group) {
        // The line that a directive changed places with is most often the one just above.
        if (id != DirectiveId{} && reach % 2 == 0) wider.insert(id - 1);
        if (id + 1 != file_.directives.end_id() && reach % 2 == 1) wider.insert(id + 1);
      }
      std::erase_if(wider, std::not_fn(may_join));
      group = std::move(wider);
      Changes changes;
      for (const DirectiveId id : group) {
        if (file_.directives[id].kind != Kind::Dag) changes[id] = {draft_.retype(file_.directives[id], "-DAG")};
      }
      if (!passes(changed_by(changes), input_.text())) continue;
      drop_needless(changes);
      try_changes(Hint::Kind::AnyOrder, changes);
      return;
    }
  }

  bool try_any_line() {
    // If a line is changed or missing, a plain check could pass only by taking some other line.
    const auto is_excused = [&](const oracle::Edit& edit) {
      return edit.op == oracle::Edit::Op::Extra || file_.directives[edit.directives.front()].kind == Kind::Same;
    };
    if (!std::ranges::all_of(explanation_.diff.edits, is_excused)) return false;
    Changes changes;
    for (const oracle::Conflict& conflict : explanation_.conflicts) {
      const Directive& directive = file_.directives[conflict.focus()];
      if (directive.kind == Kind::Next || directive.kind == Kind::Same)
        changes[conflict.focus()] = {draft_.retype(directive, "")};
    }
    return try_changes(Hint::Kind::AnyLine, changes);
  }

  [[nodiscard]] Draft changed_by(const Changes& changes) const {
    std::vector<semantics::Splice> all;
    for (const auto& [id, splices] : changes) all.insert(all.end(), splices.begin(), splices.end());
    return draft_.with(std::move(all));
  }

  void drop_needless(Changes& changes) const {
    constexpr std::size_t most_tried = 16;
    for (auto change = changes.begin(); change != changes.end() && changes.size() <= most_tried;) {
      Changes fewer = changes;
      fewer.erase(change->first);
      change = passes(changed_by(fewer), input_.text()) ? changes.erase(change) : std::next(change);
    }
  }

  bool try_changes(Hint::Kind kind, const Changes& changes) {
    if (changes.empty()) return false;
    Hint hint{kind, {}, {}};
    for (const auto& [id, splices] : changes) hint.lines.push_back(file_.directives[id].line);
    const Draft changed = changed_by(changes);
    if (!passes(changed, input_.text())) return false;
    constexpr std::size_t most_examples = 4;
    for (const Line line : hint.lines | std::views::take(most_examples))
      hint.examples.emplace_back(whole_text(*std::ranges::find(changed.file().directives, line, &Directive::line)));
    advice_.hints.push_back(std::move(hint));
    return true;
  }

  const Draft& draft_;
  const semantics::CheckFile& file_;
  const semantics::Source& saved_input_;
  const semantics::Source& input_;
  const oracle::Explanation& explanation_;
  semantics::Deadline deadline_;
  std::map<std::pair<oracle::Confusable, bool>, Line> invisibles_;
  Advice advice_;
};

}  // namespace

std::string_view name_of(Hint::Kind kind) {
  constexpr std::array<std::string_view, 11> names{"lookalikes",  "ignore-case",     "posix-class",    "literal",
                                                   "any-order",   "any-line",        "part-of-line",   "loose-blanks",
                                                   "value-names", "end-of-function", "same-ends-group"};
  return names.at(static_cast<std::size_t>(kind));
}

Advice advise(const Draft& draft, const semantics::Source& saved_input, const semantics::Source& input,
              const oracle::Explanation& explanation, semantics::Deadline deadline) try {
  if (explanation.verdict != oracle::Verdict::Mismatch) return {};
  return Adviser{draft, saved_input, input, explanation, deadline}.advise();
} catch (const semantics::LimitReached&) {
  return {};
}

}  // namespace checks
