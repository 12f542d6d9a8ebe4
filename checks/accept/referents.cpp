#include "checks/accept/referents.hpp"

namespace checks::accept {

Referent referent_of(const Evidence& evidence, const Item& item, std::string word, Offset at) {
  const Span section = evidence.text_of_section(item.section);
  const Span line = item.place ? evidence.input().span_of(evidence.input().line_of(item.place->begin)) : Span{};
  for (const Span within : {Span{at, at == Offset{} ? at : at + 1}, line, section}) {
    if (const std::optional<Offset> origin = evidence.reading().origin_of(word, within))
      return {std::move(word), *origin};
  }
  const bool is_global = semantics::starts_with_any(word, {"@", "!", "#"});
  return {std::move(word), is_global ? Offset{} : section.begin};
}

Referent referent_of(const Evidence& evidence, const Item& item, const Variable& variable) {
  const Span captured = variable.captured;
  return referent_of(evidence, item, variable.word,
                     captured.empty() ? Offset{} : outputs::word_at(evidence.input().text(), captured.begin).begin);
}

void UndefinedNames::scan(const Item& item) {
  if (!item.matches_output()) return;
  const auto want = [&](const Referent& name, Segment::Replaces replaces) {
    if (needs_definition(item, name, replaces)) wanted_.push_back(name.origin);
  };
  for (const Segment& segment : item.segments) {
    if (segment.variables.size() == 1 && habits_.kind_of(segment.variables.front().word, item.section)) {
      const Referent name = referent_of(evidence_, item, segment.variables.front());
      if (segment.kind == Segment::Kind::Definition) settled_.insert(name.origin);
      if (segment.kind == Segment::Kind::Use && name.word.front() == '%') want(name, Segment::Replaces::Nothing);
    }
    if (segment.kind != Segment::Kind::Output) continue;
    for (const Span token : outputs::tokens_of(segment.text)) {
      const std::string word{slice(segment.text, token)};
      if (habits_.kind_of(word, item.section) && !habits_.wildcard_for(word, item, segment.replaces))
        want(referent_of(evidence_, item, word, segment.at + token.begin.value()), segment.replaces);
    }
  }
}

bool UndefinedNames::needs_definition(const Item& item, const Referent& name, Segment::Replaces replaces) const {
  const NameKind kind = habits_.kind_of(name.word, item.section).value_or(NameKind::Value);
  if (evidence_.is_generated[item.section])
    return kind == NameKind::Metadata && evidence_.script->checks_metadata && habits_.is_llvm_ir();
  const Line own = evidence_.input().line_of(item.place.value_or(Span{}).begin);
  const Line origin = evidence_.input().line_of(name.origin);
  if (!habits_.captures(name.word, item.section) || origin == own) return false;
  if (kind == NameKind::Alias) return true;
  return evidence_.text_of_section(item.section).contains(Span{name.origin, name.origin}) &&
         (kind == NameKind::Value ? origin < own : kind == NameKind::Block && replaces >= Segment::Replaces::Name);
}

std::optional<Offset> UndefinedNames::take() {
  while (!wanted_.empty()) {
    const Offset origin = wanted_.back();
    wanted_.pop_back();
    if (settled_.insert(origin).second) return origin;
  }
  return std::nullopt;
}

}  // namespace checks::accept
