#include "checks/accept/extent.hpp"

#include <map>
#include <set>

#include "outputs/instructions.hpp"

namespace checks::accept {
namespace {

using Definitions = std::set<std::pair<DirectiveId, std::string_view>>;

/// Where new text that ends a pattern should stop: after the brackets that it opens have closed, and after the `#1` of
/// MLIR's `%results#1`.
Offset natural_end(std::string_view input, Span text, Offset limit) {
  int depth = 0;
  Offset end = text.begin;
  for (; end < text.end || (depth > 0 && end < limit); ++end)
    depth = std::max(0, depth + outputs::nesting_at(input, end));
  if (depth > 0) return text.end;
  return end < limit && input[end.value()] == '#' ? outputs::word_at(input, end).end : end;
}

/// How many more brackets a text opens than it closes, and how much of its start has them in pairs.
struct Nesting {
  int depth = 0;
  int least_depth = 0;
  std::size_t balanced = 0;

  explicit Nesting(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      depth += outputs::nesting_at(text, Offset{at});
      least_depth = std::min(least_depth, depth);
      if (depth == 0 && least_depth == 0) balanced = at + 1;
    }
  }
};

/// Whether it can match a blank or is an anchor, so that no text belongs beyond it at the edge of a pattern.
bool is_open(const Segment& segment) {
  if (segment.kind == Segment::Kind::Regex && segment.piece == nullptr)
    return segment.text.ends_with('$') || segment.text.starts_with('^');
  const bool has_regex = segment.kind == Segment::Kind::Regex || segment.kind == Segment::Kind::Definition;
  return has_regex && segment.piece->regex != nullptr &&
         (segment.piece->regex->alphabet[' '] || segment.piece->regex->alphabet.none());
}

void find_rooms(const semantics::Source& input, Items& items) {
  std::multimap<Span, Item*> placed;
  for (Item& item : items) {
    if (item.matches_output()) placed.emplace(item.place.value_or(Span{}), &item);
  }
  for (auto each = placed.begin(); each != placed.end(); ++each) {
    const auto& [place, item] = *each;
    const auto text_at = [&](Offset at) {
      return input.span_of(outputs::without_predecessors(semantics::trim(input.text_of(input.line_of(at)))));
    };
    Span room = text_at(place.begin).hull(text_at(place.end));
    if (each != placed.begin()) room.begin = std::max(room.begin, std::prev(each)->first.end);
    if (std::next(each) != placed.end()) room.end = std::min(room.end, std::next(each)->first.begin);
    item->room = Span{std::min(room.begin, place.begin), std::max(room.end, place.end)};
  }
}

/// Of the checks that still match, how many reach one edge of their room.
struct Reach {
  std::size_t reaching = 0;
  std::size_t all = 0;

  void count(bool reaches) {
    reaching += reaches ? 1 : 0;
    ++all;
  }
  /// A check that has changed at that edge needs less evidence, since it has to end somewhere new.
  [[nodiscard]] bool is_habit(bool edge_is_new) const {
    return all > 1 && (edge_is_new ? 2 * reaching > all : 10 * reaching >= 9 * all);
  }
};

/// A `.*` for a value takes whatever new operands follow that value. This gives them back.
void keep_to_one_value(const Evidence& evidence, const Definitions& used, Item& item) {
  const semantics::Source& input = evidence.input();
  std::vector<Segment>& segments = item.segments;
  for (std::size_t index = 0; index < segments.size(); ++index) {
    Segment& segment = segments[index];
    if (!is_open(segment) || segment.piece == nullptr) continue;
    Variable* variable = segment.kind == Segment::Kind::Definition ? &segment.variables.front() : nullptr;
    // At the end of an untouched pattern, it may be meant for the rest of the line.
    if (index + 1 == segments.size() && !item.has_new_end) continue;
    if (variable != nullptr && used.contains({variable->directive, variable->name})) continue;
    const Span text = variable != nullptr ? variable->captured : Span{segment.at, segment.at + segment.size};
    const bool has_sigil = index > 0 && (segments[index - 1].text == "%" || segments[index - 1].text == "^");
    if (text.empty() || (!has_sigil && !segment.piece->text.starts_with('%'))) continue;
    const Span word = outputs::word_at(input.text(), text.begin);
    if (word.end >= text.end || !semantics::contains(slice(input.text(), Span{word.end, text.end}), " ")) continue;
    segment.size = word.end - text.begin;
    if (variable != nullptr) {
      variable->value = segment.text = slice(input.text(), Span{text.begin, word.end});
      variable->word = slice(input.text(), word);
      variable->before = has_sigil ? segments[index - 1].text : "";
    }
    segments
        .insert(segments.begin() + static_cast<std::ptrdiff_t>(++index), output_segment(evidence, {word.end, text.end}))
        ->replaces = variable == nullptr ? Segment::Replaces::Wildcard : Segment::Replaces::Nothing;
    item.is_reworded = true;
  }
}

/// A wildcard for operands may have taken a bracket that the old check spelled out. This gives back the text from
/// there.
void give_back_brackets(const Evidence& evidence, Item& item) {
  std::string spelled;
  for (const Segment& each : item.segments) {
    if (each.kind == Segment::Kind::Literal || each.kind == Segment::Kind::Output) spelled += each.text;
  }
  const std::string_view old = evidence.pair.directive(item.source.value_or(DirectiveId{})).text;
  if (item.has_new_start || Nesting{spelled}.depth == Nesting{outputs::with_holes(old)}.depth) return;
  for (auto each = item.segments.begin(); each != item.segments.end(); ++each) {
    if (each->kind != Segment::Kind::Regex || !is_open(*each)) continue;
    const Span text{each->at, each->at + each->size};
    const std::string_view matched = slice(evidence.input().text(), text);
    if (Nesting{matched}.depth == 0) continue;
    each->size = semantics::trim_right(matched.substr(0, Nesting{matched}.balanced)).size();
    Segment rest = output_segment(evidence, {text.begin + each->size, text.end});
    rest.replaces = Segment::Replaces::Wildcard;
    item.segments.insert(each->size == 0 ? item.segments.erase(each) : each + 1, std::move(rest));
    return;
  }
}

/// What all the checks together show.
struct Survey {
  Reach starts;
  Reach ends;
  Definitions used;
  Definitions doubted;           ///< Some use no longer has their value.
  std::set<std::size_t> edited;  ///< Sections.
  std::set<std::pair<std::string, std::string>> renames;

  void add(const Item& item) {
    if (item.is_reworded || item.is_deleted || !item.stays) edited.insert(item.section);
    for (const Segment& segment : item.segments) {
      if (!segment.old_word.empty()) renames.emplace(segment.old_word, segment.text);
      if (segment.kind != Segment::Kind::Use) continue;
      for (const Variable& variable : segment.variables) used.emplace(variable.directive, variable.name);
    }
    for (const Segment& segment : item.dropped | std::views::join) {
      for (const Variable& variable : segment.variables) doubted.emplace(variable.directive, variable.name);
    }
    if (!item.matches_output() || item.kind == Kind::Label || item.kind == Kind::Same || item.segments.empty()) return;
    const Span place = item.place.value_or(Span{});
    if (!item.has_new_start) starts.count(place.begin == item.room.begin);
    if (!item.has_new_end) ends.count(place.end == item.room.end || is_open(item.segments.back()));
  }
};

Span wanted_extent(const Evidence& evidence, const Survey& survey, const Item& item) {
  const std::string_view input = evidence.input().text();
  const Span place = item.place.value_or(Span{});
  Span wanted = place;
  for (const Segment& each : item.segments) {
    if (each.kind == Segment::Kind::Output)
      wanted.end = std::max(wanted.end, natural_end(input, {each.at, each.at + each.text.size()}, item.room.end));
  }
  // A renamed word may have only grown, so that the check now ends inside it.
  if (outputs::is_inside_word(input, place.end)) {
    const Span word = outputs::word_at(input, place.end);
    if (survey.renames.contains({item.segments.back().text, std::string{slice(input, word)}})) wanted.end = word.end;
  }
  // A check that has lost its last operand should not end in the `=` or `->` before it.
  const std::string_view text = semantics::trim_right(slice(input, place));
  if (item.has_new_end && (text.ends_with(" ->") || text.ends_with(" =")) && place.end < item.room.end)
    wanted.end = std::max(wanted.end, end_of_operand(input, {place.end - 1, item.room.end}));
  const bool is_whole =
      evidence.is_generated[item.section] && survey.edited.contains(item.section) && item.kind != Kind::Same;
  if (is_whole || (item.is_reworded && survey.ends.is_habit(item.has_new_end))) wanted.end = item.room.end;
  const bool is_scrap = item.has_new_start && closes_unopened_bracket(slice(input, place));
  // The words just before a SAME that has lost its own first words have probably taken their place.
  constexpr std::size_t longest_lead = 60;
  if (item.kind == Kind::Same
          ? item.has_new_start && place.begin - item.room.begin <= longest_lead
          : item.is_reworded && (is_whole || is_scrap || survey.starts.is_habit(item.has_new_start)))
    wanted.begin = item.room.begin;
  return wanted;
}

}  // namespace

Segment regex_segment(std::string regex) { return {.kind = Segment::Kind::Regex, .text = std::move(regex)}; }

Segment output_segment(const Evidence& evidence, Span span) {
  return {.kind = Segment::Kind::Output, .text = std::string{slice(evidence.input().text(), span)}, .at = span.begin};
}

bool closes_unopened_bracket(std::string_view text) { return Nesting{text}.least_depth < 0; }

Offset end_of_operand(std::string_view input, Span text) {
  int depth = 0;
  for (Offset at = text.begin + 1; at < text.end; ++at) {
    depth += outputs::nesting_at(input, at);
    if (depth < 0 || (depth == 0 && input[at.value()] == ',')) return at + 1;
  }
  return text.end;
}

void settle_extents(const Evidence& evidence, Items& items) {
  find_rooms(evidence.input(), items);
  Survey survey;
  for (const Item& item : items) survey.add(item);
  Offset covered;
  for (Item& item : items) {
    if (!item.matches_output() || item.segments.empty()) continue;
    if (item.is_reworded) give_back_brackets(evidence, item);
    if (item.kind == Kind::Label) continue;
    const auto is_doubted = [&](const Segment& each) {
      return each.kind == Segment::Kind::Definition &&
             survey.doubted.contains({item.source.value_or(DirectiveId{}), each.variables.front().name});
    };
    if (item.is_reworded || std::ranges::any_of(item.segments, is_doubted))
      keep_to_one_value(evidence, survey.used, item);
    if (item.kind == Kind::Same)
      item.room.begin = std::max(item.room.begin, std::min(covered, item.place.value_or(Span{}).begin));
    cover(evidence, item, wanted_extent(evidence, survey, item));
    covered = item.place.value_or(Span{}).end;
  }
}

void take_in_definition(const Evidence& evidence, Item& item, Offset origin) {
  const Span place = item.place.value_or(Span{});
  const Span name = outputs::word_at(evidence.input().text(), origin);
  std::vector<Segment>& segments = item.segments;
  if (item.kind == Kind::Label || segments.empty() || (item.source && evidence.pair.directive(*item.source).literal))
    return;
  item.needed_definitions.insert(origin);
  if (name.end <= place.begin && item.kind != Kind::Same) {
    segments.insert(segments.begin(), output_segment(evidence, {item.room.begin, place.begin}));
    item.place = Span{item.room.begin, place.end};
    item.is_reworded = true;
  }
  if (!place.overlaps(name)) return static_cast<void>(cover(evidence, item, name));
  // A wildcard makes way, as in `%{{.*}} = load`, and so does a capture that takes in the `:2` of `%results:2`.
  const auto blank = std::ranges::find(segments, " ", &Segment::text);
  const Span results{name.begin, Offset{evidence.input().text().find(" = ", origin.value())}};
  const auto makes_way = [&](const Segment& each) {
    return each.kind == Segment::Kind::Regex || each.text == "%" ||
           (each.kind == Segment::Kind::Definition && each.variables.front().captured.end > name.end);
  };
  if (name.begin != item.room.begin || blank == segments.begin() || segments.end() - blank < 2 ||
      (blank + 1)->text != "=" || !std::all_of(segments.begin(), blank, makes_way))
    return;
  if (Segment& last = *(blank - 1); last.kind == Segment::Kind::Definition) {
    last.variables.front().value.reset();
    item.dropped.emplace_back(segments.begin(), blank);
  }
  segments.insert(segments.erase(segments.begin(), blank), output_segment(evidence, results));
  item.is_reworded = true;
}

bool cover(const Evidence& evidence, Item& item, Span text) {
  if (!item.place || item.segments.empty()) return false;
  const Span old = *item.place;
  std::vector<Segment>& segments = item.segments;
  if (text.end > old.end && item.room.end > old.end && !is_open(segments.back())) {
    item.place->end = natural_end(evidence.input().text(), {old.end, std::min(text.end, item.room.end)}, item.room.end);
    // A pattern that ends in the `%1` of `%129`, or in the `!` of `!5`, must have that word written anew.
    const Segment& last = segments.back();
    const std::string_view input = evidence.input().text();
    const bool splits_word = outputs::word_at(input, old.end).begin + last.text.size() == old.end &&
                             outputs::is_word_byte(input[old.end.value()]) && last.starts_word &&
                             (last.kind == Segment::Kind::Use || last.kind == Segment::Kind::Literal);
    const Offset begin = splits_word ? old.end - last.text.size() : old.end;
    if (splits_word) segments.pop_back();
    segments.push_back(output_segment(evidence, {begin, item.place->end}));
  }
  if (text.begin < old.begin && item.room.begin < old.begin && !is_open(segments.front())) {
    item.place->begin = std::max(text.begin, item.room.begin);
    if (closes_unopened_bracket(slice(evidence.input().text(), Span{item.place->begin, old.begin})))
      item.place->begin = item.room.begin;
    segments.insert(segments.begin(), output_segment(evidence, {item.place->begin, old.begin}));
  }
  item.is_reworded = item.is_reworded || item.place != old;
  return item.place != old;
}

bool spell_out(const Evidence& evidence, Item& item, Span text) {
  bool has_changed = false;
  for (std::size_t index = 0; index < item.segments.size(); ++index) {
    Segment& segment = item.segments[index];
    const Span matched{segment.at, segment.at + segment.size};
    const bool is_value = index > 0 && item.segments[index - 1].text == "%";
    if (segment.kind != Segment::Kind::Regex || segment.piece == nullptr || !is_open(segment) || is_value ||
        segment.piece->text.starts_with('%') || !matched.overlaps(text))
      continue;
    segment = output_segment(evidence, matched);
    segment.replaces = Segment::Replaces::Wildcard;
    has_changed = true;
  }
  return has_changed;
}

bool pin_edge(const Evidence& evidence, Item& item) {
  const semantics::Source& input = evidence.input();
  const Span place = item.place.value_or(Span{});
  const Span line = input.span_of(input.line_of(place.begin));
  if (item.segments.empty()) return false;
  if (item.has_new_end && !is_open(item.segments.back())) {
    Offset next = place.end;
    while (next + 1 < item.room.end && !outputs::is_word_byte(input.text()[next.value()])) ++next;
    item.has_new_end = next >= item.room.end || !outputs::is_word_byte(input.text()[next.value()]);
    if (next < item.room.end) return cover(evidence, item, outputs::word_at(input.text(), next));
    if (semantics::trim(slice(input.text(), Span{place.end, std::max(place.end, line.end)})).empty()) {
      item.segments.push_back(regex_segment(place.end == line.end ? "$" : " *$"));
      return true;
    }
  }
  if (!std::exchange(item.has_new_start, false) || is_open(item.segments.front())) return false;
  // A SAME starts to search where the directive before it has ended.
  const Offset limit = item.kind == Kind::Same ? item.room.begin : line.begin;
  const std::string_view before = semantics::trim_right(slice(input.text(), Span{limit, place.begin}));
  if (!before.empty()) return cover(evidence, item, outputs::word_at(input.text(), limit + (before.size() - 1)));
  item.segments.insert(item.segments.begin(), regex_segment(limit == place.begin ? "^" : "^ *"));
  return true;
}

}  // namespace checks::accept
