#include "report/pair/textbook.hpp"

#include <algorithm>

#include "cases/cases.hpp"

namespace report {
namespace {

bool is_case(const checks::Pair& pair, std::string_view name) {
  const cases::Case& known = *std::ranges::find(cases::all(), name, &cases::Case::name);
  const auto without_last_break = [](std::string_view text) { return text.substr(0, text.find_last_not_of('\n') + 1); };
  if (without_last_break(pair.input().text()) != without_last_break(known.input)) return false;
  const checks::Draft theirs{{"", std::string{known.check}}, {}};
  const auto is_same = [](const semantics::Directive& one, const semantics::Directive& other) {
    return one.kind == other.kind && one.text == other.text;
  };
  return std::ranges::equal(pair.file().directives, theirs.file().directives, is_same);
}

}  // namespace

std::string_view point_of_textbook_example(const checks::Pair& pair) {
  if (is_case(pair, "not"))
    return "This example shows that the meaning of the checks lets one skip a match, and the forbidden text with it, "
           "while FileCheck never does.";
  if (is_case(pair, "regex"))
    return "This example shows that the meaning of the checks lets a regex stop anywhere, while FileCheck always takes "
           "the longest match.";
  return {};
}

}  // namespace report
