#include <fmt/format.h>

#include <ranges>

#include "checks/causes/tokens.hpp"
#include "report/review/review.hpp"
#include "report/wording.hpp"
#include "semantics/lines.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

using Kind = suite::Cause::Kind;

constexpr std::size_t indent_of_entry = 6;

std::string entry(std::size_t number, const std::string& text, const Style& style) {
  return style.paint(Colour::Bold, fmt::format("{:>4}.", number)) +
         style.wrap(text, indent_of_entry).substr(indent_of_entry - 1);
}

/// `render` gives the text of one of the entries.
template <class Entries, class Render>
std::string list(std::string_view heading, const Entries& entries, std::size_t most, const Style& style,
                 Render render) {
  if (entries.empty()) return {};
  std::string text = style.paint(Colour::Bold, std::string{heading} + ":") + "\n";
  for (const auto& each : entries | std::views::take(std::min(most, entries.size()))) text += render(each);
  return text + (entries.size() > most ? fmt::format("      ... and {} more.\n\n", entries.size() - most) : "\n");
}

std::string list_of(Kind kind, const suite::Causes& causes, const std::vector<std::string>& names, const Style& style,
                    std::size_t most) {
  std::set<std::size_t> told;
  for (const suite::Suspect& suspect : causes.suspects) told.insert(suspect.cause);
  std::vector<const suite::Cause*> own;
  for (const suite::Cause& cause : causes.all) {
    if (cause.kind == kind && (!told.contains(cause.number) || cause.parts.size() > 1)) own.push_back(&cause);
  }
  std::ranges::stable_partition(own, [&](const suite::Cause* cause) { return !told.contains(cause->number); });
  return list(heading_of(kind), own, most, style,
              [&](const suite::Cause* cause) { return render_cause(*cause, names, style); });
}

}  // namespace

std::string render_example(const checks::causes::Change& change, const Style& style, std::size_t indent) {
  constexpr std::size_t most_lines = 4;
  const checks::causes::Tokens was = checks::causes::words_of(change.was);
  const checks::causes::Tokens is = checks::causes::words_of(change.is);
  const auto differences =
      change.regex.empty() ? std::vector<checks::causes::Difference>{} : checks::causes::differences(was, is);
  const auto side = [&](std::string_view lines, bool is_old) {
    std::vector<semantics::Span> marks;
    for (const checks::causes::Difference& each : differences) {
      const std::string_view words = checks::causes::text_of(is_old ? each.was : each.is);
      if (words.empty()) continue;
      const semantics::Offset begin{static_cast<std::size_t>(words.data() - lines.data())};
      marks.push_back({begin, begin + words.size()});
    }
    std::string text;
    const std::vector<std::string_view> all = semantics::lines_of(lines);
    for (const std::string_view line : all | std::views::take(most_lines))
      text += fmt::format(
          "{:{}}{} {}\n", "", indent, is_old ? '-' : '+',
          excerpt(line, marks, style.columns - indent - 2, style, is_old ? Colour::OnRed : Colour::OnGreen).text);
    return all.size() > most_lines ? fmt::format("{}{:{}}  ...\n", text, "", indent) : text;
  };
  return change.was == change.is ? side(change.is, false) : side(change.was, true) + side(change.is, false);
}

std::string render_cause(const suite::Cause& cause, const std::vector<std::string>& names, const Style& style) {
  constexpr std::size_t names_shown = 3;
  const bool is_one = cause.tests.size() == 1;
  const std::string who =
      is_one ? semantics::printable(names[cause.tests.front()]) : wording::counted(cause.tests.size(), "test");
  std::string text = entry(cause.number, who + ": " + describe(cause), style);
  if (cause.kind == Kind::Shared) text += render_example(*cause.parts.front().example, style, indent_of_entry);
  if (is_one) return text;
  std::string tests;
  for (const std::size_t test : cause.tests | std::views::take(names_shown))
    tests += (tests.empty() ? "" : ", ") + semantics::printable(names[test]);
  if (cause.tests.size() > names_shown) tests += fmt::format(" and {} more", cause.tests.size() - names_shown);
  if (cause.kind == Kind::Shared) tests += ". " + describe_worth(cause);
  return text + style.paint(Colour::Dim, style.wrap(tests, indent_of_entry));
}

json::Json json::counts_of(suite::DiffCounts diffs) {
  return {{"remembered", diffs.remembered}, {"guessed", diffs.guessed}};
}

std::string render_basis(suite::DiffCounts diffs, const Style& style) {
  if (diffs.remembered + diffs.guessed == 0) return {};
  std::string text =
      diffs.guessed == 0 ? "Each diff is against the last passing output." : "Each diff is guessed from the checks.";
  if (diffs.remembered > 0 && diffs.guessed > 0)
    text = fmt::format("Diffs: {} against the last passing output, {} guessed from the checks.", diffs.remembered,
                       diffs.guessed);
  return style.paint(Colour::Dim, style.wrap(text, 0)) + "\n";
}

std::string render_alarms(const suite::Causes& causes, const std::vector<std::string>& names, const Style& style,
                          Extent extent) {
  const std::size_t most = extent == Extent::Whole ? SIZE_MAX : 25;
  return list_of(Kind::Crash, causes, names, style, most) +
         list("Suspects", causes.suspects, most, style, [&](const suite::Suspect& suspect) {
           return entry(suspect.cause,
                        fmt::format("{}: {}", semantics::printable(names[suspect.test]), describe(suspect)), style) +
                  render_example(*suspect.change, style, indent_of_entry);
         });
}

std::string render_causes(const suite::Causes& causes, const std::vector<std::string>& names, const Style& style,
                          Extent extent) {
  std::string text;
  for (const Kind kind : {Kind::Shared, Kind::Error, Kind::Own})
    text += list_of(kind, causes, names, style, extent == Extent::Whole ? SIZE_MAX : 10);
  return text;
}

}  // namespace report
