// The words for hints and repairs. Those for failures are in wording.cpp.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <ranges>
#include <set>

#include "report/style.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"

namespace report::wording {
namespace {

std::string what_was_done(const checks::Fix& fix) {
  constexpr std::array<std::string_view, 6> deeds{"tightened a regex",
                                                  "anchored a check",
                                                  "lengthened a check",
                                                  "reordered the DAGs",
                                                  "stepped over an earlier match",
                                                  "made a label a plain check"};
  std::set<std::string_view> done;
  for (const checks::Repair& repair : fix.repairs) done.insert(deeds.at(static_cast<std::size_t>(repair.kind)));
  return fmt::format("{}", fmt::join(done, " and "));
}

}  // namespace

std::string describe(const checks::Pair& pair, const checks::Invisible& invisible) {
  constexpr std::array<std::string_view, 8> names{"a no-break space, which is not a space to FileCheck",
                                                  "a curly quote, which does not match a straight one",
                                                  "a dash that looks like a hyphen but is not one",
                                                  "a character of no width",
                                                  "a byte order mark",
                                                  "colour codes; the tool may have a flag that turns them off",
                                                  "NUL bytes, as UTF-16 text does",
                                                  "a lone CR, which is not a line end to a regex"};
  const std::string& file = invisible.in_checks ? pair.file().source().name() : pair.input().name();
  return fmt::format("{}:{} has {}.", semantics::printable(file), invisible.line.value(),
                     names.at(static_cast<std::size_t>(invisible.confusable)));
}

std::string describe(const checks::Hint& hint) {
  using Kind = checks::Hint::Kind;
  switch (hint.kind) {
    case Kind::Lookalikes: return "With those characters made plain or left out, the file passes.";
    case Kind::IgnoreCase: return "Only letter case differs: with --ignore-case, the file passes.";
    case Kind::PosixClass:
      return fmt::format(
          "To FileCheck, \\d, \\w, \\s and \\b are plain letters. With POSIX classes on {}, the file passes.",
          listed(hint.lines));
    case Kind::Literal:
      return fmt::format(
          "FileCheck reads [[name:text]] as defining a variable, with the text as its regex, and {{{{text}}}} as a "
          "regex. With {{LITERAL}} on {}, they are plain text and the file passes.",
          listed(hint.lines));
    case Kind::AnyOrder:
      if (hint.is_within_line)
        return fmt::format(
            "The words are there, in another order. With the SAMEs on {} in this order, the file passes.",
            listed(hint.lines));
      return fmt::format(
          "The lines are there, in another order. If order does not matter, use CHECK-DAG on {}, and the file passes.",
          listed(hint.lines));
    case Kind::AnyLine:
      return fmt::format("If other lines may come in between, use a plain check on {}, and the file passes.",
                         listed(hint.lines));
    case Kind::PartOfLine:
      return "The checks match only parts of their lines: without --match-full-lines, the file passes.";
    case Kind::LooseBlanks: return "Only spaces and tabs differ: without --strict-whitespace, the file passes.";
    case Kind::ValueNames:
      return "Only the names of values or metadata differ: with these renamed throughout, the file passes. Captures "
             "such as "
             "[[SUM:%.*]] "
             "would pass with any names. Check that each new name is the same value:";
    case Kind::EndOfFunction:
      return fmt::format(
          "The forbidden text is outside the function that the label names, since a NOT reaches as far as the "
          "next match. To end it with the function, add this after {}, and the file passes.",
          listed(hint.lines));
    case Kind::SameEndsGroup:
      return fmt::format(
          "A SAME ends a group of DAGs, so these must come in order. With the SAME on {} joined to its DAG, "
          "they need not, and the file passes.",
          listed(hint.lines));
  }
  return {};
}

std::string accepted_output(const checks::Pair& pair, const checks::Fix& fix) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> parts;
  for (const checks::AcceptedOutput& each : fix.accepts | std::views::take(most_named)) {
    const auto line = [&](semantics::Line number) {
      return fmt::format("line {} (\"{}\")", number.value(), abridged(semantics::trim(pair.input().text_of(number))));
    };
    parts.push_back(each.kind == checks::AcceptedOutput::Kind::Line
                        ? "output " + line(each.line)
                        : fmt::format("the order of output {} before {}", line(each.line), line(each.later)));
  }
  if (fix.accepts.size() > most_named) parts.push_back(fmt::format("{} more", fix.accepts.size() - most_named));
  return parts.empty() ? "" : fmt::format("It takes as correct {}.", fmt::join(parts, ", and "));
}

std::string listed(const std::set<checks::RunLine>& lines) {
  std::vector<semantics::Line> own;
  std::string others;
  for (const checks::RunLine& each : lines) {
    if (each.test.empty()) {
      own.push_back(each.line);
    } else {
      others += fmt::format("{}{}{}", others.empty() ? "" : ", ", semantics::printable(each.test),
                            each.line == semantics::Line{} ? "" : fmt::format(":{}", each.line.value()));
    }
  }
  if (own.empty()) return (lines.size() == 1 ? "line at " : "lines at ") + others;
  return listed(own) + (others.empty() ? "" : ", and " + others);
}

std::string shared_runs(const checks::Fix& fix) {
  if (!fix.text || fix.text->untried().empty()) return {};
  return fmt::format("The RUN {} read{} these checks, and the repair has been tried on this output only.",
                     listed(fix.text->untried()), fix.text->untried().size() == 1 ? "s" : "");
}

std::string describe(const checks::Pair& pair, const checks::Fix& fix, const oracle::Explanation& explanation) {
  using Outcome = checks::Fix::Outcome;
  switch (fix.outcome) {
    case Outcome::Repaired: {
      std::string message = what_was_done(fix) + "; FileCheck now passes on this input.";
      for (const std::string& caveat : {accepted_output(pair, fix), shared_runs(fix)})
        message.append(caveat.empty() ? "" : " ").append(caveat);
      return message;
    }
    case Outcome::NeedsForce:
      return "not repaired: the only patch that passes could hide a bug. " + accepted_output(pair, fix) +
             " If the output is right, add --force.";
    case Outcome::Passing: return "FileCheck passes already, so there is nothing to repair.";
    case Outcome::Mismatch:
      return "not repaired: this is a mismatch, so the output may be what is wrong. `whycheck explain` shows the "
             "difference.";
    case Outcome::Doubtful:
      return "not repaired: the pitfall is doubtful, since " + describe(pair, explanation.doubts.front()) +
             " If that is what you mean, add --force.";
    case Outcome::Unknown:
      if (!explanation.limit.empty() && explanation.limit != semantics::out_of_time)
        return "not repaired: " + explanation.limit + ".";
      return "not repaired: the time-out was reached; a larger --timeout may help.";
    case Outcome::NoRepair:
      return "not repaired: no small edit makes FileCheck pass and keeps the checks as strong. `whycheck explain` "
             "shows the pitfall.";
  }
  return {};
}

}  // namespace report::wording
