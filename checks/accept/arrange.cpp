#include "checks/accept/arrange.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <ranges>

#include "checks/accept/extent.hpp"
#include "checks/accept/kinds.hpp"
#include "checks/accept/nots.hpp"
#include "checks/accept/referents.hpp"
#include "checks/accept/segments.hpp"
#include "checks/accept/stale.hpp"
#include "oracle/diff/forbidden.hpp"
#include "oracle/diff/similar_lines.hpp"
#include "outputs/words.hpp"

namespace checks::accept {
namespace {

using oracle::diff::ForbiddenText;
using oracle::diff::RowId;
using oracle::diff::Section;

/// With more violations than this, a NOT is deleted. With fewer, it stays and each line is checked as an exception.
constexpr std::size_t most_exceptions = 3;

Items items_of_section(const Evidence& evidence, std::size_t index, DirectiveId& next) {
  const Section& section = evidence.alignment.outline.sections[index];
  const oracle::diff::Pairer& pairer = evidence.pairer;
  Items items;
  const auto add_nots_before = [&](DirectiveId end) {
    for (; next < end; ++next) {
      const semantics::Directive& directive = evidence.pair.directive(next);
      if (directive.kind != Kind::Not || directive.implicit) continue;
      const bool is_gone = !items.empty() && items.back().concession == Concession::DeletesFunction;
      items.push_back(item_of_not(evidence, next));
      if (is_gone) items.back().drop(Concession::DeletesFunction);
    }
  };
  for (const RowId row : section.rows()) {
    for (Item& item : items_of_row(evidence, row)) {
      add_nots_before(item.source.value_or(next));
      const bool is_gone = evidence.alignment.outline.gone_function_of(row) != nullptr;
      if (item.is_deleted && !evidence.is_generated[index]) item.concession = Concession::DeletesCheck;
      if (is_gone) item.concession = Concession::DeletesFunction;
      item.is_stale = item.is_deleted && !is_gone;
      item.stays = item.is_deleted || evidence.alignment.rows[row].is_in_order();
      items.push_back(std::move(item));
    }
  }
  // A COUNT that keeps some of its rounds only gets a new count.
  std::set<std::optional<DirectiveId>> alive;
  for (const Item& item : items) alive.insert(item.matches_output() ? item.source : std::nullopt);
  for (Item& item : items) {
    if (!alive.contains(item.source)) continue;
    item.concession.reset();
    item.is_stale = false;
  }
  add_nots_before(section.end == pairer.rows.end_id()
                      ? evidence.pair.file().directives.end_id()
                      : pairer.model.steps[pairer.rows[section.end].steps.front()].directive);
  return items;
}

class SectionArranger {
 public:
  SectionArranger(const Evidence& evidence, const Habits& habits, const Replacements& replacements, std::size_t index,
                  Items old)
      : evidence_(evidence),
        habits_(habits),
        replacements_(replacements),
        input_(evidence.input()),
        index_(index),
        section_(evidence.alignment.outline.sections[index]),
        old_(std::move(old)) {}

  void choose_lines(std::span<const ForbiddenText> forbidden) {
    if (std::ranges::count(old_, Kind::Not, &Item::kind) > 0) unmoved_ = old_;
    take_out_moved_items();
    const std::vector<StaleRun> runs = stale_runs(evidence_, section_, old_, checked_);
    for (const oracle::diff::ExtraLine& extra : extra_lines(evidence_.pairer, evidence_.alignment, section_))
      add_line(input_.line_of(extra.line.begin), Kind::Next);
    for (const ForbiddenText& text : forbidden) add_exception(text, forbidden);
    constexpr std::size_t most_shown = 3;
    for (const StaleRun& run : runs) {
      for (const Line line : run.lines | std::views::take(most_shown))
        old_[run.items.front()].instead.emplace_back(semantics::trim(input_.text_of(line)));
    }
    // In a file that uses @LINE, a new line would put the numbers below it out.
    if (!evidence_.counts_lines) replace_stale_checks(runs);
    if (is_generated()) complete_function();
    for (Item& item : old_) {
      if (item.matches_output()) checkers_.emplace(line_of(item), &item);
    }
  }

  void scan(UndefinedNames& names) const {
    for (const Item& item : old_) names.scan(item);
    for (const Item& item : insertions_ | std::views::values | std::views::join) names.scan(item);
  }

  /// Makes some check capture the name at `origin`. Returns that check if it is new.
  const Item* define(Offset origin) {
    const Line line = input_.line_of(origin);
    const outputs::FunctionExtent* function = section_.function;
    if (function != nullptr && function->signature.contains(Span{origin, origin})) {
      last_argument_ = std::max(last_argument_, origin);
      return nullptr;
    }
    if (checkers_.contains(line)) take_in_definition(evidence_, *checkers_.at(line), origin);
    Item* added = add_line(line, Kind::Plain);
    if (const auto row = insertions_.find(input_.span_of(line).begin); row != insertions_.end())
      row->second.front().needed_definitions.insert(origin);
    if (added == nullptr) return nullptr;
    added->is_optional = true;
    added->heads_next = !is_generated() && function != nullptr && origin > function->text.end &&
                        checkers_.upper_bound(input_.line_of(function->text.end)) == checkers_.end();
    return added;
  }

  Items finish() && {
    if (last_argument_ != Offset{}) add_arguments(last_argument_);
    Items items = merged();
    settle_kinds(input_, items);
    join_dag_groups(items);
    keep_ranges_of_nots(evidence_, unmoved_, items);
    return items;
  }

 private:
  [[nodiscard]] Line line_of(const Item& item) const { return input_.line_of(item.place.value_or(Span{}).begin); }

  [[nodiscard]] bool is_generated() const { return evidence_.is_generated[index_]; }
  /// A script's test checks every line of a function, unless it was told to filter them.
  [[nodiscard]] bool checks_all_lines() const { return is_generated() && !evidence_.script->has_filter; }

  void take_out_moved_items() {
    Offset row_start;
    for (Item& item : old_) {
      if (!item.matches_output()) continue;
      const Span place = item.place.value_or(Span{});
      for (const Line line : ids_between(line_of(item), input_.line_of(place.end) + 1)) checked_.insert(line);
      if (item.stays) continue;
      if (item.kind != Kind::Same) row_start = place.begin;
      insertions_[row_start].push_back(item);
      item.stays = item.is_deleted = true;
    }
  }

  /// Returns null if the line has a check already.
  Item* add_line(Line line, Kind kind) {
    if (!checked_.insert(line).second) return nullptr;
    // LLVM's script for IR passes over empty lines, and starts each block with a plain check.
    if (is_generated() && habits_.is_llvm_ir() && input_.text_of(line).empty() && !uses_empty()) return nullptr;
    Item item = item_of_line(evidence_, line, index_);
    item.kind = kind;
    return &insertions_[input_.span_of(line).begin].emplace_back(std::move(item));
  }

  [[nodiscard]] bool uses_empty() const { return std::ranges::count(old_, Kind::Empty, &Item::kind) > 0; }

  /// Gives a forbidden line a check of its own. If that cannot be, the trial finds the NOT violated and deletes it.
  void add_exception(const ForbiddenText& text, std::span<const ForbiddenText> all) {
    const Line line = input_.line_of(text.span.begin);
    const bool is_explicit = !evidence_.pair.directive(text.directive).implicit;
    const bool has_many =
        std::cmp_greater(std::ranges::count(all, text.directive, &ForbiddenText::directive), most_exceptions);
    std::optional<Item> round = another_round(text);
    if (round && checked_.insert(line).second) {
      insertions_[input_.span_of(line).begin].push_back(std::move(*round));
    } else if (!is_explicit || !has_many) {
      add_line(line, Kind::Plain);
    }
    const auto insertion = insertions_.lower_bound(input_.span_of(line).begin);
    if (insertion == insertions_.end() || line_of(insertion->second.front()) != line) return;
    insertion->second.front().concession = Concession::AllowsForbidden;
    if (is_explicit) insertion->second.front().follows = text.directive;
  }

  /// After `COUNT-2: store` and `NOT: store`, a third store is one more round of the COUNT.
  [[nodiscard]] std::optional<Item> another_round(const ForbiddenText& text) const {
    const auto own = std::ranges::find(old_, text.directive, &Item::source);
    if (own == old_.end() || own == old_.begin()) return std::nullopt;
    Item round = *(own - 1);
    const semantics::Directive& above = evidence_.pair.directive(round.source.value_or(text.directive));
    if (above.count == 1 || !round.matches_output() || above.text != evidence_.pair.directive(text.directive).text)
      return std::nullopt;
    round.stays = false;
    round.place = text.span;
    return round;
  }

  /// LLVM's script checks every line of an IR function, so a new block gets checks even where no NEXT needs them.
  void complete_function() {
    const auto is_edited = [](const Item& item) { return item.is_deleted || item.is_reworded; };
    if (section_.function == nullptr || !habits_.is_llvm_ir() || !checks_all_lines() ||
        std::ranges::count(old_, Kind::Next, &Item::kind) == 0 ||
        (insertions_.empty() && std::ranges::none_of(old_, is_edited)))
      return;
    const Span body = section_.function->text;
    for (const Line line : ids_between(input_.line_of(body.begin) + 1, input_.line_of(body.end)))
      add_line(line, Kind::Next);
  }

  /// Checks the line that each stale check has probably become, and returns the checks that have one.
  std::set<DirectiveId> add_successors() {
    std::set<DirectiveId> succeeded;
    for (const auto& [row, lines] : find_successors(evidence_.pairer, evidence_.alignment, section_)) {
      if (evidence_.alignment.outline.gone_function_of(row) != nullptr) continue;
      const DirectiveId source = evidence_.pairer.model.steps[evidence_.pairer.rows[row].steps.front()].directive;
      if (Item* added = add_line(lines.front(), Kind::Plain)) added->follows = source;
      succeeded.insert(source);
    }
    return succeeded;
  }

  /// A stale check gives way to its successor, or to checks for the lines in its place.
  void replace_stale_checks(const std::vector<StaleRun>& runs) {
    const auto succeeded = checks_all_lines() || runs.empty() ? std::set<DirectiveId>{} : add_successors();
    const auto checks_body = [](const Item& item) { return item.place && !item.is_stale && item.kind != Kind::Same; };
    // That no check at all has a line suggests the wrong output, unless there is an old one to compare it with.
    const bool is_whole_test = evidence_.pairer.fixed && evidence_.alignment.outline.sections.size() == 1;
    const bool is_bare = insertions_.empty() && (section_.has_heading || is_whole_test) &&
                         std::ranges::count_if(old_, checks_body) <= (section_.has_heading ? 1 : 0);
    for (const StaleRun& run : runs) {
      const auto is_chained = [&](std::size_t at) { return old_[at].is_chained(); };
      const auto has_successor = [&](std::size_t at) {
        return succeeded.contains(old_[at].source.value_or(DirectiveId{}));
      };
      const bool is_run = std::ranges::any_of(run.items, is_chained) || run.leads_on;
      // The NEXTs around pin down what is there now, so nothing is let through.
      if (run.leads_on && std::ranges::all_of(run.items, is_chained)) {
        for (const std::size_t at : run.items) {
          if (run.lines.size() >= run.items.size() || replacements_.is_routine_loss(old_[at]))
            old_[at].concession.reset();
        }
      }
      if (std::ranges::all_of(run.items, has_successor)) continue;
      for (const Line line : checks_all_lines() ? run.lines : replacements_.of(run, old_, is_bare)) {
        if (Item* added = add_line(line, is_run || is_bare ? Kind::Next : Kind::Plain))
          added->follows = old_[run.items.front()].source;
      }
    }
  }

  /// Checks the signature up to the end of the argument at `last`, so that each capture there has its own argument.
  void add_arguments(Offset last) {
    const Line line = input_.line_of(last);
    Offset begin;
    for (const Item& item : old_) {
      if (item.matches_output() && line_of(item) == line) begin = std::max(begin, item.place.value_or(Span{}).end);
    }
    if (begin == Offset{} || begin > last || evidence_.counts_lines) return;
    const Offset end = end_of_operand(input_.text(), {last, input_.span_of(line).end});
    const Span text = input_.span_of(semantics::trim(slice(input_.text(), Span{begin, end})));
    insertions_[begin].push_back({.kind = Kind::Same,
                                  .place = text,
                                  .room = text,
                                  .section = index_,
                                  .segments = {output_segment(evidence_, text)},
                                  .is_optional = true});
  }

  /// One more constant next to a DAG group of constants is as free to move as they are.
  void join_dag_groups(Items& items) const {
    for (std::size_t at = 0; at < items.size(); ++at) {
      const auto is_alike = [&](std::size_t other) {
        return other < items.size() && items[other].kind == Kind::Dag && items[other].place &&
               outputs::opcode_of(input_.text_of(line_of(items[other]))) ==
                   outputs::opcode_of(input_.text_of(line_of(items[at])));
      };
      if (items[at].is_optional && items[at].kind == Kind::Plain && (is_alike(at - 1) || is_alike(at + 1)))
        items[at].kind = Kind::Dag;
    }
  }

  /// The text that the stage of `old_[first]` matches. Only a DAG group has more than one item.
  [[nodiscard]] Span span_of_stage(std::size_t first) const {
    Span span = old_[first].place.value_or(Span{});
    for (std::size_t at = first; at < old_.size() && old_[at].kind == Kind::Dag; ++at) {
      if (old_[at].matches_output()) span = span.hull(old_[at].place.value_or(span));
    }
    return span;
  }

  Items merged() {
    Items items;
    bool is_in_group = false;
    Offset group_end;
    for (std::size_t at = 0; at < old_.size(); ++at) {
      const bool is_dag = old_[at].kind == Kind::Dag;
      if (old_[at].matches_output() && old_[at].kind != Kind::Same && (!is_dag || !is_in_group)) {
        const Span stage = span_of_stage(at);
        add_insertions(items, stage.begin, !old_[at].is_chained());
        group_end = stage.end;
      }
      // A new member goes above the first that has a later line, so that values are defined before they are used.
      if (is_dag && old_[at].matches_output()) add_to_group(items, old_[at].place.value_or(Span{}).begin);
      is_in_group = is_dag && (is_in_group || old_[at].matches_output());
      items.push_back(old_[at]);
      if (is_in_group && (at + 1 == old_.size() || old_[at + 1].kind != Kind::Dag)) add_to_group(items, group_end);
    }
    add_insertions(items, Offset{input_.text().size() + 1}, true);
    return items;
  }

  void add_insertions(Items& items, Offset end, bool repeats_nots) {
    const Items nots = repeats_nots && !insertions_.empty() ? nots_to_repeat(items) : Items{};
    while (!insertions_.empty() && insertions_.begin()->first < end) {
      Items row = std::move(insertions_.extract(insertions_.begin()).mapped());
      if (row.front().kind == Kind::Dag) row.front().kind = Kind::Plain;
      // One more round of a COUNT goes with the others, above the NOTs, and so does a SAME.
      const bool is_round = (row.front().source && row.front().follows) || row.front().kind == Kind::Same;
      const auto last_match = std::ranges::find_if(items | std::views::reverse, &Item::matches_output);
      items.insert(is_round ? last_match.base() : items.end(), row.begin(), row.end());
      if (!is_round && !row.front().heads_next) items.insert(items.end(), nots.begin(), nots.end());
    }
  }

  void add_to_group(Items& items, Offset end) {
    while (!insertions_.empty() && insertions_.begin()->first < end) {
      Items row = std::move(insertions_.extract(insertions_.begin()).mapped());
      for (Item& item : row) item.kind = Kind::Dag;
      std::ranges::move(row, std::back_inserter(items));
    }
  }

  const Evidence& evidence_;
  const Habits& habits_;
  const Replacements& replacements_;
  const semantics::Source& input_;
  std::size_t index_;
  const Section& section_;
  Items old_;
  std::map<Offset, Items> insertions_;  ///< The rows that are new or have moved, by where their match starts.
  std::set<Line> checked_;
  Items unmoved_;                   ///< The old items as they were at first, if any is a NOT.
  std::map<Line, Item*> checkers_;  ///< The first of `old_` on each line.
  Offset last_argument_;            ///< The last that needs a capture.
};

/// A line that is added for a definition may use an undefined name in its turn.
void add_definitions(const Evidence& evidence, const Habits& habits, std::deque<SectionArranger>& arrangers) {
  UndefinedNames names{evidence, habits};
  std::map<Offset, SectionArranger*, std::greater<>> by_start;
  for (std::size_t index = 0; index < arrangers.size(); ++index) {
    arrangers[index].scan(names);
    by_start[evidence.text_of_section(index).begin] = &arrangers[index];
  }
  while (const std::optional<Offset> origin = names.take()) {
    const auto holder = by_start.lower_bound(*origin);
    if (const Item* added = holder != by_start.end() ? holder->second->define(*origin) : nullptr) names.scan(*added);
  }
}

}  // namespace

Items old_items(const Evidence& evidence) {
  Items items;
  DirectiveId next;
  const std::vector<Section>& sections = evidence.alignment.outline.sections;
  for (std::size_t index = 0; index < sections.size(); ++index) {
    for (Item& item : items_of_section(evidence, index, next)) {
      item.section = index;
      items.push_back(std::move(item));
    }
  }
  settle_extents(evidence, items);
  return items;
}

Items arrange(const Evidence& evidence, const Habits& habits, Items old) {
  const std::vector<Section>& sections = evidence.alignment.outline.sections;
  const std::vector<ForbiddenText> forbidden = find_forbidden(evidence.pairer, evidence.alignment);
  const Replacements replacements{evidence, old};
  std::vector<Items> parts(sections.size());
  for (Item& item : old) parts[item.section].push_back(std::move(item));
  std::deque<SectionArranger> arrangers;
  for (std::size_t index = 0; index < sections.size(); ++index) {
    evidence.pairer.workspace.check_clock();
    const auto starting_at = [&](Offset at) {
      return std::ranges::lower_bound(forbidden, at, {}, [](const ForbiddenText& text) { return text.span.begin; });
    };
    const Offset begin = sections[index].lines.front().begin;
    const std::span<const ForbiddenText> own{starting_at(begin),
                                             starting_at(std::max(begin, sections[index].text_end))};
    arrangers.emplace_back(evidence, habits, replacements, index, std::move(parts[index])).choose_lines(own);
  }
  add_definitions(evidence, habits, arrangers);
  std::multimap<Offset, Items> moved;
  for (std::size_t index = 0; index < sections.size(); ++index) {
    parts[index] = std::move(arrangers[index]).finish();
    if (!sections[index].moved) continue;
    Items& copy = moved.emplace(sections[index].lines.front().begin, Items{})->second;
    for (Item& item : parts[index]) {
      if (!item.is_deleted) copy.emplace_back(item).stays = false;
      item.is_deleted = true;
    }
    std::erase_if(parts[index], [](const Item& item) { return !item.stays; });
  }
  Items items;
  const auto add_moved_before = [&](Offset end) {
    while (!moved.empty() && moved.begin()->first < end)
      std::ranges::move(moved.extract(moved.begin()).mapped(), std::back_inserter(items));
  };
  for (std::size_t index = 0; index < sections.size(); ++index) {
    if (!sections[index].moved && sections[index].has_heading) add_moved_before(sections[index].lines.front().begin);
    std::ranges::move(parts[index], std::back_inserter(items));
  }
  add_moved_before(Offset{evidence.input().text().size() + 1});
  return items;
}

Items nots_to_repeat(std::span<const Item> above) {
  Items nots;
  for (const Item& item : above | std::views::reverse) {
    if (item.matches_output()) break;
    if (!item.is_deleted) nots.insert(nots.begin(), item)->stays = false;
  }
  return nots;
}

}  // namespace checks::accept
