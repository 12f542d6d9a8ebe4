#include "cli/render/json_parts.hpp"

#include "cli/render/wording.hpp"

namespace cli::json {

using semantics::DirectiveId;
using semantics::Match;

std::string document(Json fields) {
  Json whole{{"schema", 1}};
  for (auto field = fields.begin(); field != fields.end(); ++field) whole[field.key()] = std::move(field.value());
  return whole.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json check_line(const Pair& pair, DirectiveId id) {
  return pair.directive(id).implicit ? Json(nullptr) : Json(pair.directive(id).line.value());
}

Json match_of(const Pair& pair, DirectiveId id, const Match& match) {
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

Json cause_of(const Pair& pair, const oracle::Cause& cause) {
  return {{"kind", name_of(cause.kind)},
          {"check_line", check_line(pair, cause.directive)},
          {"failing_check_line", check_line(pair, cause.victim)},
          {"taken", cause.taken ? match_of(pair, cause.directive, *cause.taken) : Json(nullptr)},
          {"better", match_of(pair, cause.directive, cause.better)},
          {"message", wording::describe(pair, cause)}};
}

}  // namespace cli::json
