// The two ways in which `audit` shows what the checks let through: the user's own outputs, and mutants.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "report/findings/findings.hpp"
#include "report/wording.hpp"
#include "semantics/lines.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

using checks::rules::MutatedBlock;
using checks::rules::Mutation;
using checks::rules::Survivor;

/// One output line, and under it each way to change it that goes unnoticed.
std::string mutated_line(std::span<const Survivor> survivors, const Style& style) {
  constexpr std::size_t changes_shown = 2;
  const auto row = [&](std::string_view label, std::string_view line, Colour colour,
                       const std::vector<semantics::Span>& marks = {}) {
    std::string plain{line};
    std::ranges::replace(plain, '\t', ' ');
    return fmt::format("    {:14}{}\n", label, excerpt(plain, marks, style.columns - 18, style, colour).text);
  };
  const Survivor& first = survivors.front();
  std::string text = row(fmt::format("line {}", first.line.value()), first.original, Colour::Bold);
  std::vector<std::string_view> more_words;
  std::size_t changes = 0;
  for (const Survivor& each : survivors) {
    if (each.mutation == Mutation::Delete) text += "      deleted\n";
    if (each.mutation != Mutation::Change) continue;
    const auto end =
        static_cast<std::size_t>(std::ranges::mismatch(each.original, each.mutated).in1 - each.original.begin()) + 1;
    if (++changes > changes_shown) {
      more_words.emplace_back(each.word);
    } else {
      text += row("  changed to", each.mutated, Colour::OnRed,
                  {{semantics::Offset{end - each.word.size()}, semantics::Offset{end}}});
    }
  }
  if (!more_words.empty())
    text += "      " +
            abridged(fmt::format("or with another word changed: {}", fmt::join(more_words, ", ")), style.columns - 6) +
            "\n";
  const Survivor& last = survivors.back();
  return last.mutation == Mutation::Swap ? text + row("  put below", last.mutated, Colour::Bold) : text;
}

std::string survivors_of(const MutatedBlock& block, const Style& style) {
  constexpr std::size_t lines_shown = 6;
  std::string text;
  std::size_t lines = 0;
  for (auto first = block.survivors.begin(); first != block.survivors.end();) {
    const auto last =
        std::find_if(first, block.survivors.end(), [&](const Survivor& each) { return each.line != first->line; });
    if (++lines <= lines_shown) text += mutated_line({first, last}, style);
    first = last;
  }
  return lines > lines_shown ? text + fmt::format("    ... and on {}; --format=json lists them\n",
                                                  wording::counted(lines - lines_shown, "more line"))
                             : text;
}

}  // namespace

std::string render_mutants(const checks::rules::Mutants& mutants, const Style& style) {
  std::string text;
  std::size_t all_tried = 0;
  std::size_t all_survived = 0;
  for (const MutatedBlock& block : mutants.blocks) {
    const std::size_t tried = std::accumulate(block.tried.begin(), block.tried.end(), std::size_t{0});
    if (tried == 0) continue;
    all_tried += tried;
    all_survived += block.survivors.size();
    const std::string label = block.label ? fmt::format(", under the label on line {}", block.label->value()) : "";
    text += fmt::format("  output lines {} to {}{}: {} of {} survive\n{}", block.first.value(), block.last.value(),
                        label, block.survivors.size(), tried, survivors_of(block, style));
  }
  std::string head =
      fmt::format("The checks catch {} of {}.", all_tried - all_survived, wording::counted(all_tried, "mutant"));
  if (mutants.stride > 1) head += fmt::format(" The output is large, so one line in {} was mutated.", mutants.stride);
  if (!mutants.is_complete) head += " The time ran out before the end; a larger --timeout would go on.";
  return style.wrap(head, 0) + text;
}

std::string describe(const GradedOutput& output) {
  if (output.verdict == oracle::Verdict::Pass)
    return output.must_pass ? "passes, as it must" : "gets through, though it must fail";
  const std::string by = output.failing_check ? fmt::format(" at {}", output.failing_check->text()) : "";
  const std::string why = semantics::printable(output.reason);
  if (output.must_pass) return fmt::format("is rejected{}, though it must pass: {}", by, why);
  // Such a catch depends on FileCheck's first match, and not on what the checks say.
  return output.verdict == oracle::Verdict::Pitfall
             ? fmt::format("is caught{}, but only by a pitfall: it meets every check", by)
             : fmt::format("is caught{}", by);
}

std::string render_grades(const std::vector<GradedOutput>& graded, const Style& style) {
  if (graded.empty()) return {};
  std::string text;
  for (const GradedOutput& each : graded) {
    text += fmt::format("{} {} {}.\n",
                        each.is_right() ? style.paint(Colour::Green, "right:") : style.paint(Colour::Red, "WRONG:"),
                        semantics::printable(each.file), describe(each));
    if (!each.compared.empty())
      text += fmt::format(each.details.empty() ? fmt::runtime("  It is the same as {}.\n")
                                               : fmt::runtime("  No check notices how it differs from {}:\n"),
                          semantics::printable(each.compared));
    for (const std::string_view line : semantics::lines_of(each.details))
      text.append(line.empty() ? "" : "  ").append(line).append("\n");
  }
  std::vector<std::string> tallies;
  for (const bool must_pass : {true, false}) {
    const auto all = static_cast<std::size_t>(std::ranges::count(graded, must_pass, &GradedOutput::must_pass));
    const auto right = std::ranges::count_if(
        graded, [&](const GradedOutput& each) { return each.must_pass == must_pass && each.is_right(); });
    if (all > 0)
      tallies.push_back(fmt::format("{} {} of {}", must_pass ? "accept" : "catch", right,
                                    wording::counted(all, must_pass ? "good output" : "bad output")));
  }
  return text + fmt::format("The checks {}.\n", fmt::join(tallies, ", and "));
}

}  // namespace report
