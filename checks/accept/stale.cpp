#include "checks/accept/stale.hpp"

#include "semantics/lines.hpp"

namespace checks::accept {
namespace {

std::set<std::string> long_words(std::string_view text) {
  std::set<std::string> words;
  for (const Span token : outputs::tokens_of(text)) {
    if (token.size() > 2) words.insert(semantics::lower_case(slice(text, token)));
  }
  return words;
}

/// The opcode of a check, or else its first long word.
std::string kind_of_line(const Evidence& evidence, const Item& item) {
  const std::string text = outputs::with_holes(evidence.pair.directive(item.source.value_or(DirectiveId{})).text);
  const std::vector<Span> tokens = outputs::tokens_of(text);
  const auto word = std::ranges::find_if(tokens, [](Span token) { return token.size() > 2; });
  return std::string{!outputs::opcode_of(text).empty() || word == tokens.end() ? outputs::opcode_of(text)
                                                                               : slice(text, *word)};
}

bool is_code(std::string_view text) {
  return semantics::contains(text, "%") || semantics::contains(text, " = ") || text.ends_with('{') ||
         semantics::contains(text, " : (");
}

/// An instruction without operands, such as a constant or `ret void`, is no stand-in for a check of another kind. A
/// constant gets its check where one that uses it does.
bool is_filler(const Evidence& evidence, Line line, const std::set<std::string>& stale_kinds) {
  const Span text = evidence.input().span_of(line);
  const auto is_operand = [](outputs::Role role) {
    return role == outputs::Role::Value || role == outputs::Role::Symbol;
  };
  return evidence.reading().format().lists_values && evidence.reading().functions().holding(text.begin) != nullptr &&
         std::ranges::none_of(evidence.reading().tokens_on(text), is_operand, &outputs::Token::role) &&
         !stale_kinds.contains(std::string{outputs::opcode_of(evidence.input().text_of(line))});
}

/// A tool may print a message again, with a frame around it.
void drop_repeats(const semantics::Source& input, Line checked, std::vector<Line>& lines) {
  constexpr std::size_t most_compared = 100;
  constexpr std::size_t shortest = 12;
  std::vector<std::string_view> seen;
  const auto is_repeat = [&](Line line) {
    std::string_view text = input.text_of(line);
    text = semantics::trim({std::ranges::find_if(text, semantics::is_word), text.end()});
    const auto is_same = [&](std::string_view other) { return text.ends_with(other) || other.ends_with(text); };
    if (std::ranges::any_of(seen, is_same)) return true;
    if (seen.size() < most_compared && text.size() >= shortest) seen.push_back(text);
    return false;
  };
  if (checked != Line{}) is_repeat(checked);
  std::erase_if(lines, is_repeat);
}

/// As `a/b.mlir:7:3` is.
bool is_only_a_place(std::string_view text) {
  return !semantics::contains(text, " ") && std::ranges::count(text, ':') >= 2 && semantics::is_digit(text.back());
}

}  // namespace

std::vector<StaleRun> stale_runs(const Evidence& evidence, const oracle::diff::Section& section, const Items& items,
                                 const std::set<Line>& checked) {
  const semantics::Source& input = evidence.input();
  Line end = input.line_of(section.lines.back().end) + 1;
  if (section.function != nullptr) {
    const Line last = input.line_of(section.function->text.end);
    end = std::min(end, outputs::closes_function(semantics::trim(input.text_of(last))) ? last : last + 1);
  }
  std::vector<StaleRun> runs;
  StaleRun run;
  Line first = input.line_of(section.lines.front().begin);
  const auto close_run = [&](Line below) {
    for (Line line = first; !run.items.empty() && line < std::min(below, input.last_line() + 1); ++line) {
      const Span text = input.span_of(line);
      const outputs::FunctionExtent* holder = evidence.reading().functions().holding(text.begin);
      const bool is_other_function = section.function != nullptr && holder != nullptr && holder != section.function;
      if (!checked.contains(line) && !is_other_function && !semantics::trim(input.text_of(line)).empty())
        run.lines.push_back(line);
    }
    if (!run.items.empty()) runs.push_back(std::move(run));
    run = {};
  };
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Item& item = items[index];
    if (item.is_stale && item.kind != Kind::Same) {
      if (run.items.empty()) run.follows_on = item.is_chained();
      run.items.push_back(index);
    } else if (item.matches_output() && item.stays && item.kind != Kind::Dag) {
      run.leads_on = item.is_chained();
      close_run(input.line_of(item.place.value_or(Span{}).begin));
      first = input.line_of(item.place.value_or(Span{}).end) + 1;
      run.above = first - 1;
    }
  }
  close_run(end);
  return runs;
}

Replacements::Replacements(const Evidence& evidence, const Items& items) : evidence_(evidence) {
  for (const Item& item : items) {
    if (item.is_stale) ++losses_[kind_of_line(evidence, item)];
  }
  for (const std::string_view line : semantics::lines_of(evidence.pair.file().source().text()))
    echoed_.insert(semantics::trim(line));
}

bool Replacements::is_routine_loss(const Item& stale) const {
  const std::string text = outputs::with_holes(evidence_.pair.directive(stale.source.value_or(DirectiveId{})).text);
  return (outputs::subject_of(text).starts_with('%') && !semantics::contains(text, "@")) ||
         losses_.at(kind_of_line(evidence_, stale)) > 1;
}

bool Replacements::says_something(Line line) const {
  const std::string_view text = semantics::trim(evidence_.input().text_of(line));
  return std::ranges::any_of(text, semantics::is_letter) && !echoed_.contains(text) && !is_only_a_place(text);
}

std::optional<Line> Replacements::most_alike(const Item& stale, std::span<const Line> lines) const {
  const std::set<std::string> wanted = long_words(evidence_.pair.directive(stale.source.value_or(DirectiveId{})).text);
  std::pair<std::size_t, std::optional<Line>> best;
  for (const Line line : lines) {
    const auto shared = static_cast<std::size_t>(std::ranges::count_if(
        long_words(evidence_.input().text_of(line)), [&](const std::string& word) { return wanted.contains(word); }));
    if (shared > best.first && 3 * shared >= wanted.size()) best = {shared, line};
  }
  return best.second;
}

std::vector<Line> Replacements::of(const StaleRun& run, const Items& items, bool is_bare) const {
  constexpr std::size_t most_for_bare_function = 12;
  constexpr std::size_t most_comparisons = 10'000;
  const auto count = static_cast<std::ptrdiff_t>(run.items.size());
  const bool is_tied = run.leads_on || (run.follows_on && !is_bare);
  if (is_tied && run.lines.size() <= run.items.size()) return run.lines;
  if (is_tied && run.follows_on) return {run.lines.begin(), run.lines.begin() + count};
  if (is_tied) return {run.lines.end() - count, run.lines.end()};
  // A message is not replaced by code.
  const bool is_message = std::ranges::none_of(run.items, [&](std::size_t index) {
    return is_code(evidence_.pair.directive(items[index].source.value_or(DirectiveId{})).text);
  });
  std::set<std::string> kinds;
  for (const std::size_t index : run.items) kinds.insert(kind_of_line(evidence_, items[index]));
  std::vector<Line> lines;
  std::ranges::copy_if(run.lines, std::back_inserter(lines), [&](Line line) {
    return says_something(line) && !is_filler(evidence_, line, kinds) &&
           (is_bare || !evidence_.pairer.was_there(evidence_.input().span_of(line).begin)) &&
           (is_bare || !is_message || !is_code(evidence_.input().text_of(line)));
  });
  drop_repeats(evidence_.input(), run.above, lines);
  // A line that ends in a colon only leads up to the message.
  const auto leads_up = [&](Line line) { return semantics::trim(evidence_.input().text_of(line)).ends_with(':'); };
  if (is_message && std::ssize(lines) - std::ranges::count_if(lines, leads_up) >= count) std::erase_if(lines, leads_up);
  if (is_bare && lines.empty()) lines = run.lines;
  if (lines.size() <= std::max((2 * run.items.size()) + 1, is_bare ? most_for_bare_function : 0)) return lines;
  std::vector<Line> alike;
  for (const std::size_t index : run.items | std::views::take(most_comparisons / lines.size())) {
    if (const std::optional<Line> line = most_alike(items[index], lines)) std::erase(lines, alike.emplace_back(*line));
  }
  if (is_bare && alike.empty()) alike.assign(lines.end() - most_for_bare_function, lines.end());
  return alike;
}

}  // namespace checks::accept
