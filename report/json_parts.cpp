#include "report/json_parts.hpp"

#include <fmt/format.h>

#include "report/wording.hpp"

namespace report::json {

using semantics::DirectiveId;
using semantics::Match;

std::string text_of(const Json& value, int indent) {
  const std::string text = value.dump(indent, ' ', false, Json::error_handler_t::replace);
  // JSON allows DEL and the C1 controls as they are, but a terminal would obey them.
  std::string safe;
  safe.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_c1 = text[at] == '\xC2' && semantics::byte_of(text[at + 1]) < 0xA0;
    if (is_c1 || text[at] == '\x7F') {
      safe += fmt::format("\\u{:04x}", semantics::byte_of(text[is_c1 ? ++at : at]));
    } else {
      safe += text[at];
    }
  }
  return safe;
}

std::string document(Json fields) {
  Json whole{{"schema", 1}};
  for (auto field = fields.begin(); field != fields.end(); ++field) whole[field.key()] = std::move(field.value());
  return text_of(whole, 2) + "\n";
}

Json own_lines_of(const std::set<checks::RunLine>& lines) {
  Json numbers = Json::array();
  for (const checks::RunLine& each : lines) {
    if (each.test.empty()) numbers.push_back(each.line.value());
  }
  return numbers;
}

Json other_tests_of(const std::set<checks::RunLine>& lines) {
  std::set<std::string> tests;
  for (const checks::RunLine& each : lines) {
    if (!each.test.empty()) tests.insert(each.test);
  }
  return tests;
}

Json check_line(const checks::Pair& pair, DirectiveId id) {
  return pair.directive(id).implicit ? Json(nullptr) : Json(pair.directive(id).line.value());
}

Json match_of(const checks::Pair& pair, DirectiveId id, const Match& match) {
  Json captures = Json::object();
  auto capture = match.captures.begin();
  for (const semantics::Piece& piece : pair.directive(id).pattern.pieces) {
    if (piece.defines)
      captures[std::string{pair.file().variables()[piece.variable].name}] = slice(pair.input().text(), *capture++);
  }
  const semantics::Place start = pair.locate(match.span.begin).place;
  Json entry;
  entry["check_line"] = check_line(pair, id);
  entry["input_line"] = start.line.value();
  entry["column"] = start.column;
  entry["start"] = start.byte;
  entry["end"] = pair.locate(match.span.end).place.byte;
  entry["captures"] = std::move(captures);
  return entry;
}

Json cause_of(const checks::Pair& pair, const oracle::Cause& cause) {
  return {{"kind", name_of(cause.kind)},
          {"check_line", check_line(pair, cause.directive)},
          {"failing_check_line", check_line(pair, cause.victim)},
          {"taken", cause.taken ? match_of(pair, cause.directive, *cause.taken) : Json(nullptr)},
          {"better", match_of(pair, cause.directive, cause.better)},
          {"message", wording::describe(pair, cause)}};
}

}  // namespace report::json
