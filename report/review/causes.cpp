#include <fmt/format.h>

#include <ranges>

#include "report/review/review.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"

namespace report {
namespace {

std::string describe_change(const suite::Change& change) {
  using Op = oracle::Edit::Op;
  const std::string line =
      change.operation.empty() ? "a line" : fmt::format("a line with `{}`", abridged(change.operation));
  const std::string subject = change.operation.empty() ? line : fmt::format("`{}`", abridged(change.operation));
  const std::string expected = abridged(change.expected);
  const std::string actual = abridged(change.actual);
  switch (change.op) {
    case Op::Missing: return line + " is gone";
    case Op::Extra: return line + " is new";
    case Op::Moved: return line + " has moved";
    case Op::Forbidden: return fmt::format("the output has `{}`, which a NOT forbids", actual);
    case Op::Changed: break;
  }
  if (expected == actual) return fmt::format("{} has another {}", subject, expected == "N" ? "number" : "operand");
  if (expected.empty()) return fmt::format("{} gained `{}`", subject, actual);
  if (actual.empty()) return fmt::format("{} lost `{}`", subject, expected);
  if (change.expected == change.operation) return fmt::format("{} became `{}`", subject, actual);
  return fmt::format("{} has `{}` for `{}`", subject, actual, expected);
}

}  // namespace

std::string describe(const suite::Cause& cause) {
  if (cause.changes.empty()) return abridged(cause.error, 300);
  constexpr std::size_t most_changes = 3;
  std::string text;
  for (const suite::Change& change : cause.changes | std::views::take(most_changes))
    text += (text.empty() ? "" : "; ") + describe_change(change);
  if (cause.changes.size() <= most_changes) return text;
  return fmt::format("{}; and {}", text, wording::counted(cause.changes.size() - most_changes, "other change"));
}

std::string render_causes(std::span<const suite::Cause> causes, const std::vector<std::string>& names,
                          const Style& style, std::size_t most) {
  constexpr std::size_t names_shown = 3;
  constexpr std::size_t indent = 6;
  std::string text;
  for (const suite::Cause& cause : causes | std::views::take(most)) {
    const bool is_one = cause.tests.size() == 1;
    const std::string who =
        is_one ? semantics::printable(names[cause.tests.front()]) : wording::counted(cause.tests.size(), "test");
    text += style.paint(Colour::Bold, fmt::format("{:>4}.", cause.number)) +
            style.wrap(who + ": " + describe(cause), indent).substr(indent - 1);
    if (is_one) continue;
    std::string details = cause.changes.empty()
                              ? ""
                              : fmt::format("{:{}}as in: {}\n", "", indent,
                                            abridged(cause.changes.front().example, style.columns - indent - 7));
    std::string list;
    for (const std::size_t test : cause.tests | std::views::take(names_shown))
      list += (list.empty() ? "" : ", ") + semantics::printable(names[test]);
    if (cause.tests.size() > names_shown) list += fmt::format(" and {} more", cause.tests.size() - names_shown);
    if (cause.alone < cause.tests.size())
      list +=
          cause.alone == 0 ? "; each has other causes too" : fmt::format("; it is the only cause in {}", cause.alone);
    text += style.paint(Colour::Dim, details + style.wrap(list, indent));
  }
  return causes.size() > most
             ? fmt::format("{}  ... and {}.\n", text, wording::counted(causes.size() - most, "more cause"))
             : text;
}

json::Json json::cause_of(const suite::Cause& cause, const std::vector<std::string>& names) {
  const suite::Change first = cause.changes.empty() ? suite::Change{.actual = cause.error} : cause.changes.front();
  return {{"number", cause.number},
          {"message", describe(cause)},
          {"op", cause.changes.empty() ? "error" : name_of(first.op)},
          {"operation", first.operation},
          {"expected", first.expected},
          {"actual", first.actual},
          {"example", text_or_null(first.example)},
          {"tests", array_of(cause.tests, [&](std::size_t test) { return names[test]; })}};
}

}  // namespace report
