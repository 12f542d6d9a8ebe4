#include "report/pair/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/pair/diff_view.hpp"
#include "report/pair/evidence.hpp"
#include "report/pair/failure.hpp"
#include "report/pair/textbook.hpp"
#include "report/patch.hpp"
#include "report/wording.hpp"
#include "semantics/lines.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

using oracle::Verdict;
using semantics::DirectiveId;
using semantics::Kind;
using wording::counted;

constexpr std::size_t failures_in_full = 5;
constexpr std::size_t failures_beside_diff = 1;
constexpr std::size_t failures_in_brief = 16;
constexpr std::size_t doubts_shown = 3;
constexpr std::size_t patch_lines_shown = 16;
constexpr std::size_t matches_shown = 20;

std::size_t written_checks(const checks::Pair& pair) {
  const auto is_written = [](const semantics::Directive& each) {
    return !each.implicit && each.kind != Kind::EndOfInput;
  };
  return static_cast<std::size_t>(std::ranges::count_if(pair.file().directives, is_written));
}

std::string all_checks_hold(const checks::Pair& pair) {
  const std::size_t checks = written_checks(pair);
  if (checks < 3) return checks == 2 ? "both checks hold" : "every check holds";
  return fmt::format("all {} checks hold", checks);
}

/// Whether a conflict tells something that the diff does not: where a value was captured, or what forces an order.
bool adds_to(const oracle::Diff& diff, const checks::Pair& pair, const oracle::Conflict& conflict) {
  using Reason = oracle::Impasse::Reason;
  if (conflict.lacks_value()) return true;
  const auto has_moved = [&](const oracle::Member& member) {
    return std::ranges::any_of(diff.edits, [&](const oracle::Edit& each) {
      return each.op == oracle::Edit::Op::Moved && each.directives.front() == member.directive;
    });
  };
  // That a DAG has to keep an order is a surprise.
  if (pair.directive(conflict.focus()).kind == Kind::Dag && std::ranges::any_of(conflict.members, has_moved))
    return true;
  const auto edit = std::ranges::find_if(
      diff.edits, [&](const oracle::Edit& each) { return std::ranges::count(each.directives, conflict.focus()) > 0; });
  if (!conflict.impasse || edit == diff.edits.end() ||
      conflict.members.size() > oracle::first_members_shown + oracle::last_members_shown)
    return false;
  if (conflict.impasse->reason == Reason::Crowded) return true;
  // The line differs only where the check reads a variable.
  const auto is_captured = [&](const oracle::WordChange& change) {
    return std::ranges::any_of(conflict.members, [&](const oracle::Member& member) {
      return std::ranges::any_of(member.captures, [&](const oracle::Value& value) {
        const std::string_view word = slice(edit->expected, change.expected);
        return word == value.text || (!word.empty() && word.substr(1) == value.text);
      });
    });
  };
  return edit->op == oracle::Edit::Op::Changed && std::ranges::all_of(edit->words, is_captured);
}

std::string legend_for(const oracle::Diff& diff, DiffView view) {
  const bool is_split = view == DiffView::Split;
  if (diff.remembered)
    return is_split ? " from the last passing output (which is on the left):"
                    : " from the last passing output (- is what it had, + is what the input has):";
  return is_split ? ", as guessed from the checks (which are on the left):"
                  : ", as guessed from the checks (- is what they expect, + is what the input has):";
}

class Report {
 public:
  Report(const checks::Pair& pair, const TextOptions& options)
      : pair_(pair), style_(options.style), all_(options.all) {}

  /// A paragraph that opens with a coloured word.
  void say(Colour colour, std::string_view word, const std::string& rest) {
    if (!text_.empty()) text_ += '\n';
    text_ += style_.paint(colour, word) + style_.wrap(std::string{word} + rest, 0).substr(word.size());
  }
  void add(const std::string& text) { text_ += text; }
  void add_prose(const std::string& prose) { text_ += style_.wrap(prose, 2); }

  void pitfall(const checks::Investigation& investigation) {
    const oracle::Explanation& explanation = investigation.explanation;
    const bool repaired = investigation.fix.outcome == checks::Fix::Outcome::Repaired;
    const bool needs_force = investigation.fix.outcome == checks::Fix::Outcome::NeedsForce;
    const std::size_t causes = total_ = explanation.causes.size();
    for (const oracle::Cause& cause : explanation.causes) {
      if (!has_room(wording::mention(pair_, cause.directive) + ": " + wording::describe(pair_, cause))) continue;
      add("\n" + render_cause(pair_, cause, style_));
      if (causes == 1) add_prose(fmt::format("With the other match, {}.", all_checks_hold(pair_)));
      if (explanation.doubts.empty() && !repaired && !needs_force)
        add_prose("To mend the test: " + wording::advice(pair_, cause));
    }
    list_the_rest();
    if (causes > 1)
      add("\n" + style_.wrap(fmt::format("With these {} choices changed, {}.", causes, all_checks_hold(pair_)), 2));
    if (explanation.doubts.empty())
      add_prose("If FileCheck's match is the one you meant, though, it is the output that is wrong.");
    doubts(explanation.doubts);
    if (!repaired && !needs_force) return;
    if (needs_force) {
      say(Colour::Yellow, "no safe fix:",
          " this patch passes, but could hide a bug. " + wording::accepted_output(pair_, investigation.fix) +
              " If the output is right, `whycheck fix --write --force` applies it:");
    } else {
      say(Colour::Green, "fix,",
          fmt::format(" tried on this input; `whycheck fix --write{}` applies it:",
                      investigation.fix.text->untried().empty() ? "" : " --force"));
    }
    add(show_changed_lines(pair_.draft().saved(), investigation.fix.text->after(), style_,
                           all_ ? SIZE_MAX : patch_lines_shown));
    if (const std::string shared = wording::shared_runs(investigation.fix); !shared.empty()) add_prose(shared);
  }

  void diff(const checks::Investigation& investigation, const TextOptions& options) {
    const oracle::Diff& diff = investigation.explanation.diff;
    if (options.diff != DiffView::None && !diff.edits.empty()) {
      diff_ = &diff;
      const std::string condition = investigation.explanation.verdict == Verdict::Pitfall ? "On a plain reading, " : "";
      const std::string size =
          counted(diff.size(), diff.remembered ? "checked line" : "line") + (diff.size() == 1 ? " differs" : " differ");
      say(Colour::Bold, condition + size, legend_for(diff, options.diff));
      add(render_diff(pair_, diff, options));
      if (!diff.exhaustive) add_prose("A limit cut the search short, so some lines may be paired wrongly.");
      if (!diff.complete) add_prose("These edits alone may not be enough to make the checks hold.");
    }
    for (const checks::Invisible& invisible : investigation.advice.invisibles)
      say(Colour::Yellow, "note:", " " + wording::describe(pair_, invisible));
    for (const checks::Hint& hint : investigation.advice.hints) {
      say(Colour::Green, "hint:", " " + wording::describe(hint));
      for (const std::string& example : hint.examples) add("    " + abridged(example, 200) + "\n");
    }
  }

  /// Reports the conflicts of a mismatch, and the causes in any of its blocks that are only pitfalls, in file order.
  void failures(const std::vector<oracle::Conflict>& conflicts, const std::vector<oracle::Cause>& causes,
                bool asked_z3) {
    const auto is_shown = [&](const oracle::Conflict& conflict) {
      return diff_ == nullptr || all_ || adds_to(*diff_, pair_, conflict);
    };
    total_ = static_cast<std::size_t>(std::ranges::count_if(conflicts, is_shown));
    auto cause = causes.begin();
    std::optional<DirectiveId> last_label;
    for (const oracle::Conflict& conflict : conflicts | std::views::filter(is_shown)) {
      for (; cause != causes.end() && cause->victim < conflict.focus(); ++cause) lone_pitfall(*cause);
      // If not all failures fit, prefer the first of each block, since the later ones often follow from it.
      const bool is_first = number_ == 0 || wording::label_above(pair_, conflict.focus()) != last_label;
      last_label = wording::label_above(pair_, conflict.focus());
      if (diff_ != nullptr && !all_ && number_ >= failures_beside_diff && !conflict.lacks_value()) continue;
      if (!has_room(wording::summarise(pair_, conflict), is_first)) continue;
      const std::size_t size = conflict.members.size();
      heading(Colour::Red, "conflict", conflict.focus(),
              size == 1 ? "this check cannot be met"
                        : fmt::format("no way of matching meets these {} checks together", size));
      add(render_conflict(pair_, conflict, style_));
    }
    for (; cause != causes.end(); ++cause) lone_pitfall(*cause);
    list_the_rest();
    std::vector<semantics::Line> unconfirmed;
    for (const oracle::Conflict& conflict : conflicts) {
      if (!conflict.confirmed) unconfirmed.push_back(pair_.directive(conflict.focus()).line);
    }
    if (unconfirmed.empty()) return;
    if (!asked_z3) {
      return say(Colour::Bold, "note:",
                 fmt::format(" the conflict{} at check {} {} not confirmed, since Z3 was not asked.",
                             unconfirmed.size() > 1 ? "s" : "", wording::listed(unconfirmed),
                             unconfirmed.size() > 1 ? "are" : "is"));
    }
    const std::size_t confirmed = conflicts.size() - unconfirmed.size();
    say(Colour::Bold, "note:",
        fmt::format(" the conflict{} at check {} {} too much for Z3 to confirm within its limits.{}",
                    unconfirmed.size() > 1 ? "s" : "", wording::listed(unconfirmed),
                    unconfirmed.size() > 1 ? "were" : "was",
                    confirmed > 0 ? fmt::format(" It confirmed {}.", counted(confirmed, "other")) : ""));
  }

  void doubts(const std::vector<oracle::Doubt>& all) {
    if (all.empty()) return;
    const std::string_view point = point_of_textbook_example(pair_);
    say(Colour::Yellow, "doubtful:",
        point.empty()
            ? " the checks hold only on a strained reading, so the output may really be wrong."
            : fmt::format(
                  " and that is the point. {} In a real test, such a reading would be a reason to suspect the output:",
                  point));
    for (const oracle::Doubt& doubt : all | std::views::take(doubts_shown)) add_prose(wording::describe(pair_, doubt));
  }

  void knock_on_errors(const oracle::Explanation& explanation) {
    std::vector<std::size_t> lines;
    for (const oracle::GreedyError& error : explanation.greedy.errors) {
      const auto block = std::ranges::lower_bound(explanation.blocks, error.step.directive, {}, &oracle::Block::last);
      if (block->verdict == Verdict::Pass) lines.push_back(pair_.directive(error.step.directive).line.value());
    }
    if (lines.empty()) return;
    say(Colour::Bold, "note:",
        fmt::format(" FileCheck also fails at check line{} {}{}, but only as a result of the above.",
                    lines.size() > 1 ? "s" : "", fmt::join(lines | std::views::take(failures_in_brief), ", "),
                    lines.size() > failures_in_brief ? " and more" : ""));
  }

  void encoding() {
    if (const std::string note = pair_.encoding_note(); !note.empty()) say(Colour::Bold, "note:", " " + note);
  }

  void greedy_errors(const std::vector<oracle::GreedyError>& errors) {
    add("\n");
    for (const oracle::GreedyError& error : errors | std::views::take(failures_in_full)) {
      add_prose(pair_.locate(error.step.directive).text() + ": " + semantics::printable(error.message));
    }
  }

  void matches(const semantics::Assignment& assignment) {
    Evidence evidence{pair_, style_};
    std::size_t count = 0;
    for (const DirectiveId id : assignment.ids()) {
      for (const semantics::Match& match : assignment[id] | std::views::take(pair_.directive(id).count)) {
        if (++count > matches_shown && !all_) continue;
        if (&match == assignment[id].data()) evidence.directive(id);
        evidence.input("matches", match.span.begin, {match.span}, Colour::Green);
      }
    }
    if (count > 0) add("\n" + evidence.render());
    if (count > matches_shown && !all_)
      add_prose(fmt::format("... and {} more; --all shows them.", count - matches_shown));
  }

  std::string finish() && { return std::move(text_); }

 private:
  void lone_pitfall(const oracle::Cause& cause) {
    const std::string summary =
        "Only a pitfall: " + wording::mention(pair_, cause.directive) + ": " + wording::describe(pair_, cause);
    if (++lone_pitfalls_ > failures_in_full && !all_) {
      rest_.insert(rest_.begin(), summary);
      ++number_;
      return;
    }
    heading(Colour::Yellow, "pitfall", cause.victim, "the input meets these checks, and only FileCheck's search fails");
    add(render_cause(pair_, cause, style_));
    add_prose("To mend the test: " + wording::advice(pair_, cause));
  }

  void heading(Colour colour, std::string_view kind, DirectiveId at, const std::string& claim) {
    const auto label = pair_.directive(at).kind == Kind::Label ? std::nullopt : wording::label_above(pair_, at);
    const std::string block =
        label ? fmt::format(" under the label on line {}", pair_.directive(*label).line.value()) : "";
    say(colour, kind, block + ": " + claim + ".");
  }

  /// Whether the next failure should be shown in full. If not, its one-sentence `summary` is kept for `list_the_rest`.
  bool has_room(std::string summary, bool is_first_in_block = true) {
    ++number_;
    const bool fits =
        all_ || total_ <= failures_in_full || (number_ - rest_.size() <= failures_in_full && is_first_in_block);
    if (!fits) rest_.push_back(std::move(summary));
    return fits;
  }

  void list_the_rest() {
    if (rest_.empty()) return;
    const std::size_t most = failures_in_brief;
    say(Colour::Bold, counted(rest_.size(), "more failure") + ":", "");
    for (const std::string& summary : rest_ | std::views::take(most)) add("  -" + style_.wrap(summary, 4).substr(3));
    if (rest_.size() > most)
      add_prose(fmt::format("... and {} more; `whycheck explain --all` shows each in full.", rest_.size() - most));
  }

  const checks::Pair& pair_;
  const Style& style_;
  bool all_;
  const oracle::Diff* diff_ = nullptr;  ///< Set once one has been shown.
  std::string text_;
  std::size_t total_ = 0;
  std::size_t number_ = 0;
  std::size_t lone_pitfalls_ = 0;
  std::vector<std::string> rest_;
};

std::string limit_sentence(const std::string& limit) {
  return limit + (limit.find("time-out") != std::string::npos ? "; a larger --timeout may help." : ".");
}

}  // namespace

std::string render_text(const checks::Pair& pair, const checks::Investigation& investigation,
                        const TextOptions& options) {
  const oracle::Explanation& explanation = investigation.explanation;
  Report report{pair, options};
  switch (explanation.verdict) {
    case Verdict::Pass:
      report.say(Colour::Green, "pass:", " FileCheck passes, and " + all_checks_hold(pair) + ".");
      break;
    case Verdict::Pitfall: {
      const bool is_plain = explanation.doubts.empty() || !point_of_textbook_example(pair).empty();
      report.say(Colour::Yellow, "pitfall:",
                 is_plain ? " FileCheck fails, yet this input meets every check."
                          : " FileCheck fails, and this input meets every check only on a doubtful reading. It may "
                            "well have changed.");
      report.pitfall(investigation);
      if (explanation.doubts.empty() || !is_plain) report.diff(investigation, options);
      break;
    }
    case Verdict::Mismatch:
      report.say(Colour::Red, "mismatch:",
                 " this input cannot meet the checks. Either the output is wrong, or the checks are out of date.");
      report.diff(investigation, options);
      report.failures(explanation.conflicts, explanation.causes, explanation.asked_z3);
      report.doubts(explanation.doubts);
      report.knock_on_errors(explanation);
      break;
    case Verdict::Unknown:
      report.say(Colour::Yellow, "unknown:",
                 " FileCheck fails, and whycheck cannot tell whether it has to: " + limit_sentence(explanation.limit));
      report.greedy_errors(explanation.greedy.errors);
      break;
  }
  if (explanation.verdict != Verdict::Unknown && !explanation.limit.empty()) {
    const std::string what =
        explanation.verdict == Verdict::Pass ? " the matches were not confirmed: " : " there may be more failures: ";
    report.say(Colour::Bold, "note:", what + limit_sentence(explanation.limit));
  }
  if (explanation.verdict != Verdict::Pass) report.encoding();
  return std::move(report).finish();
}

std::string render_text(const checks::Pair& pair, const solver::Solution& solution,
                        const std::vector<oracle::Conflict>& conflicts, const TextOptions& options) {
  Report report{pair, options};
  if (solution.verdict == solver::Verdict::Holds) {
    report.say(Colour::Green, "holds:", " with these matches, " + all_checks_hold(pair) + ".");
    report.matches(solution.assignment);
  } else if (solution.verdict == solver::Verdict::Impossible) {
    report.say(Colour::Red, "impossible:", " no way of matching meets every check.");
    report.failures(conflicts, {}, true);
    report.encoding();
    if (!solution.limit.empty())
      report.say(Colour::Bold, "note:", " there may be more failures: " + limit_sentence(solution.limit));
  } else {
    report.say(Colour::Yellow, "unknown:", " " + limit_sentence(solution.limit));
  }
  return std::move(report).finish();
}

}  // namespace report
