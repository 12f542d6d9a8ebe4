#include "solver/workspace.hpp"

#include <algorithm>

#include "semantics/find.hpp"
#include "semantics/lines.hpp"

namespace solver {

Workspace::Workspace(const semantics::CheckFile& file, std::string_view text, const Settings& chosen)
    : settings(chosen),
      input(text),
      model(build_model(file, text.size(), chosen.restrictions)),
      matcher(text, [this] { check_clock(); }),
      has_lone_cr(text.find('\r') != std::string_view::npos),
      scratch_(file.variables()) {}

void Workspace::check_clock() const { semantics::check_clock(settings.deadline); }

std::optional<std::string> Workspace::text_of(const Use& use, std::span<const std::string> values,
                                              std::vector<semantics::Fault>& faults) {
  if (use.piece->kind == semantics::Piece::Kind::StringUse) {
    if (use.origins.front().kind != Origin::Kind::Undefined) return values.front();
    faults.push_back(semantics::undefined_variable(use.piece->text));
    return std::nullopt;
  }
  const std::size_t known = faults.size();
  const auto variables = variables_read(*use.piece);
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (use.origins[at].kind == Origin::Kind::Undefined) {
      faults.push_back(semantics::undefined_variable(model.file.variables()[variables[at]].name));
    } else {
      scratch_.bind(variables[at], values[at]);
    }
  }
  return faults.size() > known ? std::nullopt : semantics::text_of(*use.piece->expression, scratch_, faults);
}

semantics::Operand Workspace::wildcard_of(const Use& use) const {
  if (use.piece->regex != nullptr) return use.piece->regex;
  const semantics::Regex* defined = model.definition_of(use.origins.front()).regex;
  return defined != nullptr ? semantics::Operand{defined} : semantics::Operand{std::string_view{}};
}

std::optional<std::string> Workspace::value_of(const Origin& origin, const Placements* placements) const {
  if (origin.kind != Origin::Kind::Capture) return origin.constant;
  if (placements == nullptr) return std::nullopt;
  const std::optional<Match>& match = (*placements)[origin.step];
  if (!match) return std::nullopt;
  return model.definition_of(origin).value_of(slice(input, match->captures[origin.capture]));
}

const std::vector<std::string_view>& Workspace::long_lines() {
  constexpr std::size_t longest_short_line = 200;
  if (!long_lines_)
    std::erase_if(long_lines_.emplace(semantics::lines_of(input)),
                  [](std::string_view line) { return line.size() <= longest_short_line; });
  return *long_lines_;
}

OffsetRange Workspace::allowed_starts(Offset end, std::size_t breaks) {
  if (break_bytes_.empty()) {
    for (std::size_t at = 0; at <= input.size(); ++at) {
      at += std::min(semantics::find_either(input.substr(at), '\n', '\r'), input.size() - at);
      break_bytes_.emplace_back(at);
    }
  }
  const Offset first = *std::ranges::lower_bound(break_bytes_, end);
  if (breaks == 0) return {end, first};
  if (first == input_end()) return {first + 1, first};
  return {first + 1, *std::ranges::lower_bound(break_bytes_, Offset{semantics::past_line_break(input, first.value())})};
}

}  // namespace solver
