#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/algorithm/string/replace.hpp>
#include <ranges>

#include "report/review/review.hpp"
#include "report/wording.hpp"

namespace report {
namespace {

using checks::causes::Suspicion;
using suite::Gist;
using Op = oracle::Edit::Op;

std::string code(std::string_view text) {
  constexpr std::size_t longest = 160;
  const std::string_view words = semantics::trim(text);
  return words.empty() ? "a blank"
                       : "`" + abridged(boost::replace_all_copy(std::string{words}, "\n", " / "), longest) + "`";
}

std::string describe_uses(const Gist& gist) {
  if (gist.remark == Gist::Remark::Unused) return ", and no check used it";
  std::vector<std::string> pairs;
  pairs.reserve(gist.rewired.size());
  for (const auto& [from, to] : gist.rewired | std::views::take(3))
    pairs.push_back(
        fmt::format("of {} take {}", from.empty() ? "another value" : from, to.empty() ? "another value" : to));
  return pairs.empty() ? "" : fmt::format(", and the uses {}", fmt::join(pairs, ", "));
}

std::string describe_rewording(const Gist& gist) {
  const std::string subject = gist.operation.empty() ? "a line" : code(gist.operation);
  if (gist.before.empty()) return fmt::format("{} gained {}", subject, code(gist.after));
  if (gist.after.empty()) return fmt::format("{} lost {}", subject, code(gist.before));
  // A blank that comes or goes must be seen.
  const bool is_in_blanks = semantics::trim(gist.before) == semantics::trim(gist.after);
  const auto shown = [&](const std::string& text) { return is_in_blanks ? "`" + abridged(text) + "`" : code(text); };
  const bool says_where = !gist.operation.empty() && !semantics::contains(gist.before, gist.operation);
  return fmt::format("{}{} became {}", says_where ? "in " + subject + ", " : "", shown(gist.before), shown(gist.after));
}

std::string describe_part(const suite::Cause::Part& part) {
  const Gist& gist = part.what.gist;
  switch (gist.remark) {
    case Gist::Remark::Dead: return "a value that had no use is no longer computed";
    case Gist::Remark::Repeated: return "a value is no longer computed twice, and the uses take the first";
    case Gist::Remark::Unreachable: return "the blocks behind a branch that is never taken are gone";
    case Gist::Remark::PureMove: return "a line that does not touch memory has moved";
    case Gist::Remark::PhiOrder: return "`phi` has its incoming values in another order";
    case Gist::Remark::Renumbered: return "names are renumbered, where they are defined and where they are used";
    default: break;
  }
  switch (gist.op) {
    case Op::Missing: return code(gist.before) + " is gone" + describe_uses(gist);
    case Op::Extra:
      return gist.after.empty() ? "an earlier line now matches a check"
                                : code(gist.after) + " is new" + describe_uses(gist);
    case Op::Moved: return (gist.operation.empty() ? "a line" : code(gist.operation)) + " has moved";
    case Op::Forbidden: return fmt::format("the output has {}, which a NOT forbids", code(gist.after));
    case Op::Changed: break;
  }
  std::vector<std::string> pairs;
  pairs.reserve(part.what.numbers.size());
  for (const auto& [was, is] : part.what.numbers) pairs.push_back(code(was) + " to " + code(is));
  return describe_rewording(gist) + describe_uses(gist) +
         (pairs.empty() ? "" : fmt::format(" ({})", fmt::join(pairs, ", ")));
}

}  // namespace

std::string describe(const suite::Cause& cause) {
  if (cause.parts.empty()) return abridged(cause.error, 300);
  // To accept a shared cause is to accept all its templates, so none is left out.
  const std::size_t most = cause.kind == suite::Cause::Kind::Shared ? cause.parts.size() : 3;
  std::string text =
      fmt::format("{}", fmt::join(cause.parts | std::views::take(most) | std::views::transform(describe_part), "; "));
  if (cause.parts.size() <= most) return text;
  return fmt::format("{}; and {}", text, wording::counted(cause.parts.size() - most, "other change"));
}

std::string describe(const suite::Suspect& suspect) {
  const auto& [kind, was, is] = suspect.suspicion;
  const std::string function = suspect.change->function.empty() ? "the function" : code(suspect.change->function);
  const std::string contrast = was.empty()  ? code(is) + " is new"
                               : is.empty() ? code(was) + " is gone"
                                            : code(was) + " became " + code(is);
  switch (kind) {
    case Suspicion::Kind::Exception: return fmt::format("an exception to cause {}: {} too", suspect.excepted, contrast);
    case Suspicion::Kind::ViolatedNot: return fmt::format("a NOT is violated, by {}", code(is));
    case Suspicion::Kind::LostEffect: return "a side effect is gone";
    case Suspicion::Kind::Folded: return function + " has folded to a constant";
    case Suspicion::Kind::StoppedFolding: return function + " no longer folds to a constant";
    case Suspicion::Kind::Swapped: return "operands have swapped: " + contrast;
    case Suspicion::Kind::OtherConstant: return "a constant has changed: " + contrast;
    case Suspicion::Kind::OtherWord: break;
  }
  return "one word differs, as in few other tests: " + contrast;
}

std::string describe_worth(const suite::Cause& cause) {
  return fmt::format("It mends {}, which leaves {}.", cause.mends, cause.left);
}

std::string_view heading_of(suite::Cause::Kind kind) {
  constexpr std::array<std::string_view, 4> headings{"Crashes and time-outs", "Shared causes", "Errors of tools",
                                                     "The rest, test by test"};
  return headings.at(static_cast<std::size_t>(kind));
}

json::Json json::cause_of(const suite::Cause& cause, const std::vector<std::string>& names) {
  constexpr std::array<std::string_view, 4> kinds{"crash", "shared", "error", "own"};
  const bool has_parts = !cause.parts.empty();
  const Gist first = has_parts ? cause.parts.front().what.gist : Gist{.after = cause.error};
  const checks::causes::Change example = has_parts ? *cause.parts.front().example : checks::causes::Change{};
  return {{"number", cause.number},
          {"kind", kinds.at(static_cast<std::size_t>(cause.kind))},
          {"message", describe(cause)},
          {"op", has_parts ? name_of(first.op) : "error"},
          {"operation", first.operation},
          {"expected", semantics::trim(first.before)},
          {"actual", semantics::trim(first.after)},
          {"example", text_or_null(example.was.empty() ? example.is : example.was)},
          {"found", text_or_null(example.is)},
          {"left", cause.kind == suite::Cause::Kind::Shared ? Json(cause.left) : Json(nullptr)},
          {"tests", array_of(cause.tests, [&](std::size_t test) { return names[test]; })}};
}

json::Json json::suspects_of(const suite::Causes& causes, const std::vector<std::string>& names) {
  constexpr std::array<std::string_view, 8> kinds{"exception",       "violated-not", "lost-effect", "folded",
                                                  "stopped-folding", "swapped",      "constant",    "word"};
  return array_of(causes.suspects, [&](const suite::Suspect& suspect) {
    return Json{{"test", names[suspect.test]},
                {"check_line", suspect.change->check_line.value()},
                {"cause", suspect.cause},
                {"kind", kinds.at(static_cast<std::size_t>(suspect.suspicion.kind))},
                {"message", describe(suspect)},
                {"example", text_or_null(suspect.change->was)},
                {"found", text_or_null(suspect.change->is)}};
  });
}

}  // namespace report
