// What the JSON documents of all commands are made of.
#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "checks/edit/readers.hpp"
#include "checks/pair.hpp"
#include "oracle/causes.hpp"

namespace report::json {

using Json = nlohmann::ordered_json;

/// Serialises `value` as valid UTF-8, with control characters escaped. Without `indent`, the result is one line.
[[nodiscard]] std::string text_of(const Json& value, int indent = -1);

/// Serialises `fields` as a whole document, with the schema's version first. docs/schema.json describes each document.
[[nodiscard]] std::string document(Json fields);

template <class Items, class Convert>
Json array_of(const Items& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

[[nodiscard]] inline Json text_or_null(const std::string& text) { return text.empty() ? Json(nullptr) : Json(text); }

/// RUN lines, in two lists: the numbers of those in the check file itself, and the names of the other tests.
[[nodiscard]] Json own_lines_of(const std::set<checks::RunLine>& lines);
[[nodiscard]] Json other_tests_of(const std::set<checks::RunLine>& lines);

[[nodiscard]] Json check_line(const checks::Pair& pair, semantics::DirectiveId id);
[[nodiscard]] Json match_of(const checks::Pair& pair, semantics::DirectiveId id, const semantics::Match& match);
[[nodiscard]] Json cause_of(const checks::Pair& pair, const oracle::Cause& cause);

}  // namespace report::json
