#include "checks/accept/habits.hpp"

#include <algorithm>

#include "checks/run_lines/run_lines.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::accept {
namespace {

using outputs::is_numbered;
using outputs::register_bank;
using outputs::Role;

Escaping escaping_for(const Pair& pair) {
  const semantics::Source& saved = pair.draft().saved();
  Escaping escaping{.some_keep_blanks = pair.file().options.strict_whitespace,
                    .may_be_in_block_comment = semantics::contains(saved.text(), "/*")};
  const auto add = [&](const semantics::Options& options) {
    for (const std::string_view prefix : semantics::parse::check_prefixes(options))
      escaping.keywords.emplace_back(prefix);
  };
  add(pair.file().options);
  for (const WrittenCall& call : read_script(saved.text()).calls) add(call.options);
  return escaping;
}

std::string_view without_final_digits(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

}  // namespace

Habits::Habits(const Evidence& evidence, const Items& items)
    : evidence_(evidence), escaping_(escaping_for(evidence.pair)) {
  for (const Item& item : items) {
    if (item.matches_output()) count(item);
  }
  std::ranges::stable_sort(values_, {}, &CheckedValue::at);
}

void Habits::count(const Item& item) {
  const std::vector<Segment>& segments = item.segments;
  for (std::size_t index = 0; index < segments.size(); ++index) {
    const Segment& segment = segments[index];
    if (segment.kind == Segment::Kind::Definition) count_definition(segment.variables.front(), item.section);
    count_register(segments, index);
    count_value(item, index);
    const bool is_literal = segment.kind == Segment::Kind::Literal;
    const bool is_whole_word = segment.starts_word && (index + 1 == segments.size() || segments[index + 1].starts_word);
    if (is_literal && index == 0 && is_numbered("%" + segment.text)) spells_numbered_labels_ = true;
    // A name that has only changed to another still shows that names are written out.
    const bool is_renamed = segment.kind == Segment::Kind::Output && !segment.old_word.empty() &&
                            segment.old_word.front() == segment.text.front();
    const auto kind = (is_literal && is_whole_word) || is_renamed ? kind_of(segment.text, item.section) : std::nullopt;
    if (!kind) continue;
    ++tallies_[{*kind, is_numbered(is_renamed ? segment.old_word : segment.text)}].literal;
    if (!is_renamed) literal_names_.emplace(item.section, segment.text);
  }
}

void Habits::count_value(const Item& item, std::size_t index) {
  const Segment& segment = item.segments[index];
  const std::string before = index > 0 && item.segments[index - 1].text == "%" ? "%" : "";
  const Offset at = item.place.value_or(Span{}).begin;
  if (segment.kind == Segment::Kind::Regex && segment.piece != nullptr) {
    const semantics::ByteSet& alphabet = segment.piece->regex->alphabet;
    if ((before + std::string{segment.piece->text}).starts_with('%') && alphabet['a'] && alphabet['0'])
      values_.push_back({at, CaptureStyle{before, std::string{segment.piece->text}}});
  } else if (segment.kind == Segment::Kind::Output ? segment.replaces >= Segment::Replaces::Name
                                                   : (before + segment.text).starts_with('%') && segment.text != "%") {
    values_.push_back({at, std::nullopt});
  }
}

void Habits::count_register(std::span<const Segment> segments, std::size_t index) {
  constexpr std::string_view number = "[0-9]+";
  const Segment& segment = segments[index];
  if (segment.kind == Segment::Kind::Literal && !register_bank(segment.text).empty())
    registers_[std::string{register_bank(segment.text)}].reset();
  const bool captures = segment.kind == Segment::Kind::Definition;
  if ((!captures && segment.kind != Segment::Kind::Regex) || segment.piece == nullptr ||
      !segment.piece->text.ends_with(number))
    return;
  const std::string_view regex = segment.piece->text;
  const std::string before = segment.starts_word || index == 0 ? "" : segments[index - 1].text;
  const std::string bank = before + std::string{regex.substr(0, regex.size() - number.size())};
  if (register_bank(bank + "0") == bank)
    registers_.try_emplace(bank, RegisterStyle{{before, std::string{regex}}, captures});
}

std::optional<RegisterStyle> Habits::style_of_register(std::string_view word) const {
  const auto found = register_bank(word).empty() ? registers_.end() : registers_.find(register_bank(word));
  return found != registers_.end() ? found->second : std::nullopt;
}

void Habits::count_definition(const Variable& variable, std::size_t section) {
  lower_case_lead_ += std::ranges::any_of(variable.name, semantics::is_upper) ? -1 : 1;
  const std::optional<NameKind> kind = kind_of(variable.word, section);
  if (!kind) return;
  // One definition stands for several mentions.
  constexpr std::size_t mentions = 3;
  tallies_[{*kind, is_numbered(variable.word)}].captured += mentions;
  if (variable.before.size() <= 1 && variable.piece->regex != nullptr) {
    const CaptureStyle style{variable.before,
                             variable.piece->expression != nullptr ? "" : std::string{variable.piece->text}};
    ++styles_[*kind][style];
    alphabets_[{*kind, style}] = variable.piece->regex->alphabet;
  }
  if (*kind != NameKind::Value || !is_numbered(variable.word)) return;
  ++numbered_definitions_;
  if (semantics::is_digit(variable.name.back())) ++stems_[std::string{without_final_digits(variable.name)}];
}

std::optional<NameKind> Habits::kind_of(std::string_view word, std::size_t section) const {
  const std::span<const outputs::Occurrence> all =
      evidence_.reading().occurrences(word, evidence_.text_of_section(section));
  // The `bb1` of MLIR's `^bb1` is written out.
  if (all.empty() || !outputs::is_sigil(word.front())) return std::nullopt;
  if (all.front().role != Role::Metadata) return all.front().role == Role::Block ? NameKind::Block : NameKind::Value;
  if (word.front() == '!') return NameKind::Metadata;
  return is_numbered(word) ? NameKind::Attributes : NameKind::Alias;
}

bool Habits::captures(std::string_view word, std::size_t section) const {
  const std::optional<NameKind> kind = kind_of(word, section);
  if (!kind || literal_names_.contains({section, std::string{word}})) return false;
  if (const auto own = tallies_.find({*kind, is_numbered(word)}); own != tallies_.end())
    return own->second.captured >= own->second.literal;
  // With no name of its sort to go by, a number is captured, since any edit of the source changes it.
  const auto numbered = tallies_.find({*kind, true});
  return is_numbered(word) || numbered == tallies_.end() || numbered->second.captured >= numbered->second.literal;
}

std::optional<CaptureStyle> Habits::wildcard_for(std::string_view word, const Item& item,
                                                 Segment::Replaces replaces) const {
  constexpr std::ptrdiff_t nearby = 8;
  if (replaces > Segment::Replaces::Wildcard || kind_of(word, item.section) != NameKind::Value ||
      literal_names_.contains({item.section, std::string{word}}))
    return std::nullopt;
  const auto next = std::ranges::lower_bound(values_, item.place.value_or(Span{}).begin, {}, &CheckedValue::at);
  const std::span near{next - std::min(nearby, next - values_.begin()), next + std::min(nearby, values_.end() - next)};
  const auto is_open = [](const CheckedValue& each) { return each.wildcard.has_value(); };
  const auto model = std::ranges::find_if(near, is_open);
  if (replaces == Segment::Replaces::Wildcard) return model != near.end() ? model->wildcard : CaptureStyle{"%", ".*"};
  const bool is_habit = 8 * std::ranges::count_if(near, is_open) > 7 * std::ssize(near);
  return is_habit ? model->wildcard : std::nullopt;
}

CaptureStyle Habits::style_for(std::string_view word, std::size_t section) const {
  const NameKind kind = kind_of(word, section).value_or(NameKind::Value);
  for (const NameKind model : {kind, kind == NameKind::Block ? NameKind::Value : kind}) {
    const auto styles = styles_.find(model);
    if (styles == styles_.end()) continue;
    std::optional<CaptureStyle> best;
    std::size_t most = 0;
    for (const auto& [style, uses] : styles->second) {
      const semantics::ByteSet& alphabet = alphabets_.at({model, style});
      // A regex such as `c[0-9]+` is for some values only.
      const std::size_t start = style.regex.starts_with(word.front()) ? 1 : 0;
      const bool is_general =
          style.regex.empty() || (style.regex.size() > start && !semantics::is_word(style.regex[start]));
      if (uses <= most || !is_general || !std::ranges::all_of(word.substr(style.before.size()), [&](char c) {
            return alphabet[semantics::byte_of(c)];
          }))
        continue;
      most = uses;
      best = style;
    }
    if (best) return *best;
  }
  if (kind == NameKind::Metadata) return {"", "![0-9]+"};
  if (kind == NameKind::Attributes) return {"#", "[0-9]+"};
  if (kind == NameKind::Alias) return {"#", "[a-z_0-9]+"};
  return is_llvm_ir() ? CaptureStyle{"", "%.*"} : CaptureStyle{"%", ".*"};
}

std::string Habits::name_for(std::string_view word, Offset origin, std::size_t section) const {
  const std::string name = variable_name(hint_for(word, origin, section), escaping_);
  return lower_case_lead_ > 0 ? semantics::lower_case(name) : name;
}

/// The hints for numbered names are those of LLVM's scripts, unless the file shows another habit.
std::string Habits::hint_for(std::string_view word, Offset origin, std::size_t section) const {
  std::string rest{word.substr(1)};
  if (!is_numbered(word)) return rest;
  const std::span<const outputs::Occurrence> all =
      evidence_.reading().occurrences(word, evidence_.text_of_section(section));
  const auto listed = std::ranges::find_if(all, [](const outputs::Occurrence& each) { return each.value != nullptr; });
  if (kind_of(word, section) != NameKind::Value || evidence_.reading().format().name == "mir")
    return listed != all.end() ? listed->value->hint : "META" + rest;
  const auto stem = std::ranges::max_element(stems_, {}, [](const auto& each) { return each.second; });
  if (stem != stems_.end() && stem->second > 1 && 2 * stem->second > numbered_definitions_) return stem->first + rest;
  if (evidence_.is_generated[section] && listed != all.end()) return listed->value->hint;
  const std::string_view line = evidence_.input().text_of(evidence_.input().line_of(origin));
  const std::string_view operation = outputs::opcode_of(line);
  return operation.empty() || outputs::subject_of(line) != word
             ? rest
             : std::string{operation.substr(operation.rfind('.') + 1)};
}

}  // namespace checks::accept
