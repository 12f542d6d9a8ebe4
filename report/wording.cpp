#include "report/wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/style.hpp"
#include "semantics/edit_distance.hpp"
#include "semantics/printable.hpp"
#include "semantics/quotation.hpp"

namespace report::wording {
namespace {

using oracle::Cause;
using oracle::Impasse;
using semantics::DirectiveId;
using semantics::Kind;
using semantics::Offset;
using semantics::Span;

std::size_t line_of(const checks::Pair& pair, Offset offset) { return pair.input().line_of(offset).value(); }

/// Part of a user's file, for the middle of a sentence.
std::string excerpt_of(std::string_view text) { return semantics::quotation(abridged(text), '"', SIZE_MAX); }

/// Names a match by its line, and by its column too if `rival` is on the same line.
std::string where(const checks::Pair& pair, Span span, Span rival) {
  const semantics::Place place = pair.locate(span.begin).place;
  const bool shares_line = line_of(pair, rival.begin) == place.line.value() && rival.begin != span.begin;
  return fmt::format("line {}{}", place.line.value(), shares_line ? fmt::format(", column {}", place.column) : "");
}

std::string_view capture_name(const checks::Pair& pair, const Cause& cause, std::size_t capture) {
  for (const semantics::Piece& piece : pair.directive(cause.directive).pattern.pieces) {
    if (piece.defines && capture-- == 0) return pair.file().variables()[piece.variable].name;
  }
  return {};
}

std::string fate_of_victim(const checks::Pair& pair, const Cause& cause) {
  const Kind kind = pair.directive(cause.victim).kind;
  std::string_view fate = "was not found";
  if (kind == Kind::Not) fate = "found the text that it forbids";
  if (cause.victim_misplaced) fate = kind == Kind::Same ? "was not on the same line" : "was not on the next line";
  return mention(pair, cause.victim) + " " + std::string{fate};
}

/// Says how an input line differs from a check, as in: input line 3 has "61" where the check has "16".
std::string contrast(const checks::Pair& pair, const oracle::Likeness& likeness) {
  const std::string_view line = slice(pair.input().text(), likeness.text);
  const std::string head = fmt::format("input line {}", line_of(pair, likeness.text.begin));
  if (likeness.words.size() > 1) return fmt::format("{} differs in {} places", head, likeness.words.size());
  if (likeness.words.empty())
    return head + (semantics::trim_left(line).empty() ? (line.empty() ? " is empty" : " holds only blanks")
                                                      : " is " + excerpt_of(semantics::trim_left(line)));
  const auto [expected, actual] = likeness.words.front();
  if (expected.empty()) return head + " has an extra " + excerpt_of(slice(line, actual));
  const std::string wanted = excerpt_of(slice(likeness.expected, expected));
  if (actual.empty()) return head + " lacks " + wanted;
  return head + " has " + excerpt_of(slice(line, actual)) + " where the check has " + wanted;
}

std::string what_is_there(const checks::Pair& pair, const Impasse& impasse) {
  if (impasse.nearest) return " The nearest miss: " + contrast(pair, *impasse.nearest) + ".";
  if (impasse.due) return " Where it is due, " + contrast(pair, *impasse.due) + ".";
  return impasse.obstacle.direct && pair.directive(impasse.obstacle.directive).line_breaks_wanted()
             ? " The input ends before the line where it is due."
             : "";
}

std::string why_undefined(const checks::Pair& pair, DirectiveId user, std::string_view name) {
  for (DirectiveId id = user; id != DirectiveId{}; id = id - 1) {
    const semantics::Directive& earlier = pair.directive(id - 1);
    const auto defines_it = [&](const semantics::Piece& piece) {
      return piece.defines && pair.file().variables()[piece.variable].name == name;
    };
    if (std::ranges::none_of(earlier.pattern.pieces, defines_it)) continue;
    if (earlier.kind == Kind::Not) {
      return fmt::format(
          "It is defined only in the NOT on line {}, which binds nothing when it holds. NOTs are independent, not a "
          "sequence: write the regex in both.",
          earlier.line.value());
    }
    if (pair.file().options.enable_var_scope) return "--enable-var-scope clears names without a $ at each label.";
    return fmt::format("Line {} defines it, but [[NAME]] reads only strings and [[#NAME]] only numbers.",
                       earlier.line.value());
  }
  std::vector<std::string> defined;
  for (const semantics::VariableId variable : pair.file().variables().ids()) {
    const auto defines_it = [&](DirectiveId id) { return pair.directive(id).pattern.defines(variable); };
    if (pair.file().defines().find(variable) != nullptr ||
        std::ranges::any_of(ids_between(DirectiveId{}, user), defines_it))
      defined.emplace_back(pair.file().variables()[variable].name);
  }
  const auto other_case = std::ranges::find(defined, semantics::lower_case(name), semantics::lower_case);
  const std::string meant = other_case != defined.end() ? *other_case : semantics::nearest_name(name, defined);
  return "No earlier check or -D option defines it." +
         (meant.empty() ? "" : " Did you mean " + semantics::printable(meant) + "?");
}

std::string lines_searched(const checks::Pair& pair, Span range) {
  const std::size_t first = line_of(pair, range.begin);
  const std::size_t last = std::max(first, std::min(line_of(pair, range.end), pair.input().last_line().value()));
  return first == last ? fmt::format("input line {}", first) : fmt::format("input lines {} to {}", first, last);
}

/// If two DAGs conflict because a NOT between them forces their order (Theorem 12.4.12), a sentence that says so. The
/// NOT is not itself a member of the conflict, so the report would not show it otherwise.
std::string hidden_order(const checks::Pair& pair, const oracle::Conflict& conflict) {
  const DirectiveId first = conflict.members.front().directive;
  const DirectiveId last = conflict.members.back().directive;
  const auto is = [&](Kind kind) { return [&pair, kind](DirectiveId id) { return pair.directive(id).kind == kind; }; };
  const auto is_positive = [&](DirectiveId id) { return pair.directive(id).is_positive(); };
  const auto between = ids_between(first, last);
  const auto divider = std::ranges::find_if(between, is(Kind::Not));
  if (!conflict.impasse || conflict.impasse->reason != Impasse::Reason::TooEarly || !is(Kind::Dag)(first) ||
      !is(Kind::Dag)(last) || divider == between.end() || std::ranges::any_of(between, is_positive)) {
    return {};
  }
  return fmt::format(" The NOT on line {} splits the DAGs into two groups, which must come in order.",
                     pair.directive(*divider).line.value());
}

std::string describe_impasse(const checks::Pair& pair, const oracle::Conflict& conflict, const Impasse& impasse) {
  using Reason = Impasse::Reason;
  const semantics::Directive& directive = pair.directive(impasse.obstacle.directive);
  const Span range = impasse.obstacle.range;
  const std::size_t found = impasse.found ? line_of(pair, impasse.found->begin) : 0;
  switch (impasse.reason) {
    case Reason::Nowhere: return "matches nowhere in the input." + what_is_there(pair, impasse);
    case Reason::OtherValues:
      return (directive.pattern.has_use() ? "matches nowhere with the values captured for it."
                                          : "has no match where it must be.") +
             what_is_there(pair, impasse);
    case Reason::NoValue: {
      const std::string& fault = impasse.obstacle.faults.front().message;
      if (!fault.starts_with("undefined"))
        return "cannot be evaluated: the result is negative in an unsigned format, or divides by zero.";
      const std::string_view name = impasse.obstacle.faults.front().at;
      return fmt::format("uses {}, which has no value there. {}", semantics::printable(name),
                         why_undefined(pair, impasse.obstacle.directive, name));
    }
    case Reason::WrongLine:
      if (found == line_of(pair, range.begin) && directive.kind != Kind::Same) {
        return fmt::format("must be on the line after the previous match, but first matches on that same line, {}.",
                           found);
      }
      return fmt::format("must be on the {} the previous match, but first matches on input line {}.{}",
                         directive.kind == Kind::Same ? "same line as" : "line after", found,
                         what_is_there(pair, impasse));
    case Reason::TooEarly:
      return fmt::format("has no match in {}, where it must be. Its match on line {} comes too early.{}",
                         lines_searched(pair, range), found, what_is_there(pair, impasse));
    case Reason::TooLate:
      return fmt::format("has no match in {}, where it must be. Its match on line {} lies past the next label.{}",
                         lines_searched(pair, range), found, what_is_there(pair, impasse));
    case Reason::Crowded: {
      const auto is_dag = [&](const oracle::Member& member) {
        return pair.directive(member.directive).kind == Kind::Dag;
      };
      return fmt::format("has no match left. DAG matches may not overlap, and there are too few for these {}.",
                         counted(static_cast<std::size_t>(std::ranges::count_if(conflict.members, is_dag)), "DAG"));
    }
    case Reason::TooFew:
      return fmt::format("needs {} matches, and finds only {}.{}", directive.count, impasse.obstacle.round,
                         what_is_there(pair, impasse));
    case Reason::Forbidden:
      return fmt::format("forbids {}, which is on input line {}.",
                         excerpt_of(slice(pair.input().text(), impasse.found.value_or(range))), found);
  }
  return {};
}

/// What is wrong with the directive that the conflict is reported at, as a sentence without its subject, such as
/// "matches nowhere in the input."
std::string plight(const checks::Pair& pair, const oracle::Conflict& conflict) {
  if (conflict.impasse) return describe_impasse(pair, conflict, *conflict.impasse) + hidden_order(pair, conflict);
  if (conflict.members.size() == 1) return "cannot be met anywhere in the input.";
  return fmt::format("cannot be met together with {} before it.", counted(conflict.members.size() - 1, "check"));
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string place_after(semantics::Line line) {
  return line == semantics::Line{} ? "at the top of the input" : fmt::format("after input line {}", line.value());
}

std::string expected_place(const oracle::Edit& moved) {
  return moved.before ? fmt::format("before input line {}", moved.before->value()) : place_after(moved.after);
}

std::string mention(const checks::Pair& pair, DirectiveId id) {
  const semantics::Directive& directive = pair.directive(id);
  if (directive.implicit) return abridged(pair.written(id));
  return fmt::format("{}:{} ({})", semantics::printable(pair.file().source().name()), directive.line.value(),
                     abridged(pair.written(id)));
}

std::optional<DirectiveId> label_above(const checks::Pair& pair, DirectiveId id) {
  for (; id != DirectiveId{}; id = id - 1) {
    if (pair.directive(id - 1).kind == Kind::Label) return id - 1;
  }
  return std::nullopt;
}

std::string describe(const checks::Pair& pair, const oracle::Edit& edit) {
  const std::size_t line = edit.line.value();
  switch (edit.op) {
    case oracle::Edit::Op::Missing:
      if (!edit.function.empty()) return fmt::format("The output no longer defines `{}`.", abridged(edit.function));
      return fmt::format("{} is missing {}.", excerpt_of(edit.expected), place_after(edit.line));
    case oracle::Edit::Op::Extra:
      return fmt::format("Input line {} is extra: it comes between this check and the one before.", line);
    case oracle::Edit::Op::Forbidden: return fmt::format("Input line {} has text that this check forbids.", line);
    case oracle::Edit::Op::Moved:
      return fmt::format("Input line {} has moved: the checks expect it {}.", line, expected_place(edit));
    default: {
      std::string text = contrast(pair, {pair.input().span_of(edit.line), 1, edit.expected, edit.words});
      text.front() = 'I';
      return text + (edit.words.size() > 1 ? ". The check expects: " + abridged(edit.expected, 400) : ".");
    }
  }
}

std::string describe(const checks::Pair& pair, const Cause& cause) {
  const std::string better = where(pair, cause.better.span, cause.taken.value_or(semantics::Match{}).span);
  if (cause.kind == Cause::Kind::Capture && !cause.capture) {
    return fmt::format(
        "FileCheck discarded an overlapping match but kept its captures, so it no longer looked for the match on {}.",
        better);
  }
  if (!cause.taken)
    return fmt::format("FileCheck's search passes over the match on {}, so {}.", better, fate_of_victim(pair, cause));
  const std::string taken = where(pair, cause.taken->span, cause.better.span);
  const std::string fate = fate_of_victim(pair, cause);
  if (cause.false_anchor) {
    return fmt::format(
        "A ^ also holds where the previous match ends. After this one's match on {}, {} matched in mid-line, so {}.",
        taken, mention(pair, *cause.false_anchor), fate);
  }
  if (cause.capture) {
    return fmt::format("{} match on {} set {} to {} rather than {}, so {}.",
                       cause.kind == Cause::Kind::Dag ? "DAGs choose in the order written. This one's" : "The", taken,
                       capture_name(pair, cause, *cause.capture),
                       excerpt_of(slice(pair.input().text(), cause.taken->captures[*cause.capture])),
                       excerpt_of(slice(pair.input().text(), cause.better.captures[*cause.capture])), fate);
  }
  if (cause.taken->span.contains(cause.better.span)) {
    return fmt::format("A regex takes the longest match, here {} rather than {}, so {}.",
                       excerpt_of(slice(pair.input().text(), cause.taken->span)),
                       excerpt_of(slice(pair.input().text(), cause.better.span)), fate);
  }
  if (cause.kind == Cause::Kind::Label) {
    return fmt::format("Taking {} {} too early, so {}.", taken,
                       cause.victim < cause.directive ? "ended the block above" : "started the block below", fate);
  }
  if (cause.kind == Cause::Kind::Dag)
    return fmt::format("DAGs choose in the order written, and this one took {}, so {}.", taken, fate);
  return fmt::format("FileCheck keeps the first match, on {}, and never goes back, so {}.", taken, fate);
}

std::string describe(const checks::Pair& pair, const oracle::Doubt& doubt) {
  const std::string check = mention(pair, doubt.directive);
  const std::size_t line = line_of(pair, doubt.span.begin);
  if (doubt.kind == oracle::Doubt::Kind::SkipsMatch) {
    return fmt::format("{} must ignore its match on line {}, though the NOT after it means \"and no more\".", check,
                       line);
  }
  if (doubt.kind == oracle::Doubt::Kind::LosesLine)
    return fmt::format("{} must match on line {}, which is not the line that it matched in the old output.", check,
                       line);
  if (doubt.kind == oracle::Doubt::Kind::SkipsForbidden) {
    return fmt::format("{} forbids {} on line {}, and holds only if an earlier check passes over it.", check,
                       excerpt_of(slice(pair.input().text(), doubt.span)), line);
  }
  if (doubt.kind == oracle::Doubt::Kind::LeavesFunction) {
    return fmt::format("{} is about the function `{}`, but must match on line {}, which is in `{}`.", check,
                       abridged(doubt.meant), line, abridged(doubt.reached));
  }
  if (doubt.kind == oracle::Doubt::Kind::LabelInBody) {
    return fmt::format("{} must move to line {}, which is indented, and so looks like a mention and not a definition.",
                       check, line);
  }
  if (doubt.kind == oracle::Doubt::Kind::SiblingAnchor) {
    return fmt::format(
        "{} holds only if its anchor is read as the end of another DAG's match, in the middle of line {}.", check,
        line);
  }
  return fmt::format("{} must split a word: it takes {} on line {}.", check,
                     excerpt_of(slice(pair.input().text(), doubt.span)), line);
}

std::string describe(const checks::Pair& pair, const oracle::Conflict& conflict) {
  return mention(pair, conflict.focus()) + " " + plight(pair, conflict);
}

std::string listed(const std::vector<semantics::Line>& lines) {
  constexpr std::size_t most = 6;
  std::string text = lines.size() > 1 ? "lines " : "line ";
  for (std::size_t at = 0; at < std::min(lines.size(), most); ++at) {
    if (at > 0) text += at + 1 == lines.size() ? " and " : ", ";
    text += std::to_string(lines[at].value());
  }
  return lines.size() > most ? fmt::format("{} and {} more", text, lines.size() - most) : text;
}

std::string summarise(const checks::Pair& pair, const oracle::Conflict& conflict) {
  std::vector<semantics::Line> lines;
  for (const oracle::Member& member : conflict.members) {
    if (member.directive != conflict.focus() && !pair.directive(member.directive).implicit)
      lines.push_back(pair.directive(member.directive).line);
  }
  return describe(pair, conflict) + (lines.empty() ? "" : " It conflicts with check " + listed(lines) + ".");
}

std::string describe_briefly(const checks::Pair& pair, const oracle::Conflict& conflict) {
  if (!conflict.impasse && conflict.members.size() > 1) return "No one of them is to blame by itself.";
  const semantics::Directive& focus = pair.directive(conflict.focus());
  std::string subject = focus.implicit ? "The implicit NOT" : fmt::format("The check on line {}", focus.line.value());
  if (conflict.members.size() == 1) subject = "It";
  return subject + " " + plight(pair, conflict);
}

std::string advice(const checks::Pair& pair, const Cause& cause) {
  if (!cause.taken) return "make this check more specific.";
  if (cause.taken->span.contains(cause.better.span)) {
    return "narrow the regex so that it stops where you mean, as [^,]* or [^ ]+ does in place of a bare .* wildcard.";
  }
  const auto text_at = [&](Span span) { return pair.input().text_of(pair.input().line_of(span.begin)); };
  std::string remedy = fmt::format("add text to this check that input line {} has and line {} lacks.",
                                   line_of(pair, cause.better.span.begin), line_of(pair, cause.taken->span.begin));
  if (line_of(pair, cause.better.span.begin) == line_of(pair, cause.taken->span.begin)) {
    remedy = "add text to this check that only its later match has around it.";
  } else if (text_at(cause.better.span) == text_at(cause.taken->span)) {
    remedy = "the two lines are alike. If both belong in the output, add a check above this one for the first.";
  }
  if (cause.kind == Cause::Kind::Dag && cause.capture) {
    return "reordering the DAGs would only suit this order of the output, so tell them apart: " + remedy;
  }
  return cause.kind == Cause::Kind::Dag ? "put the more specific DAG first, or " + remedy : remedy;
}

}  // namespace report::wording
