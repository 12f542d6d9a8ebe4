#include "outputs/reading.hpp"

#include <algorithm>
#include <set>

#include "semantics/lines.hpp"

namespace outputs {
namespace {

using semantics::Offset;
using semantics::Span;

/// A line for which the format has listed the values.
struct ListedLine {
  const Part* part;
  const OutputLine* line;

  [[nodiscard]] const Value* value_in(Span token) const {
    const auto mention = std::ranges::upper_bound(line->mentions, token.begin.value(), {}, &Mention::end);
    const bool is_there = mention != line->mentions.end() && mention->begin < token.end.value();
    return is_there && !part->values[mention->value].hint.empty() ? &part->values[mention->value] : nullptr;
  }
};

bool may_be_name(std::string_view word, Role role) {
  return role == Role::Result || role == Role::Value || role == Role::Block ||
         (word.size() > 1 && (word.front() == '!' || word.front() == '#'));
}

/// Gives all occurrences of a name their role, or drops them if the word is no name after all.
void settle(std::string_view name, std::vector<Occurrence>& all, bool has_values) {
  const bool is_defined = std::ranges::any_of(all, &Occurrence::is_definition);
  if (name.front() == '!' || name.front() == '#') {
    // A number that nothing defines is an immediate, and `!llvm.ident` is a name that does not change.
    if (!is_defined || (name.front() == '!' && !is_numbered(name))) all.clear();
    for (Occurrence& each : all) each.role = Role::Metadata;
    return;
  }
  if (!has_values) all.clear();
  if (std::ranges::none_of(all,
                           [](const Occurrence& each) { return each.role == Role::Block && each.value == nullptr; }))
    return;
  for (Occurrence& each : all) {
    if (each.value == nullptr && each.role == Role::Value) each.role = Role::Block;
  }
}

/// `modules` are the places where a new module starts, in an output that has several.
void find_origins(std::vector<Occurrence>& all, const FunctionMap& functions, const std::vector<Offset>& modules) {
  const auto scope_of = [&](const Occurrence& each) {
    const void* local = each.value != nullptr ? static_cast<const void*>(each.value) : functions.holding(each.at);
    return std::pair{std::ranges::upper_bound(modules, each.at) - modules.begin(),
                     each.role == Role::Metadata ? nullptr : local};
  };
  std::map<std::pair<std::ptrdiff_t, const void*>, Offset> origins;
  for (const Occurrence& each : all) {
    if (each.is_definition) origins.try_emplace(scope_of(each), each.at);
  }
  for (Occurrence& each : all) {
    Offset& origin = origins.try_emplace(scope_of(each), each.at).first->second;
    each.origin = origin = each.is_definition ? each.at : origin;
  }
}

}  // namespace

const Reading::Names& Reading::names() const {
  if (names_) return *names_;
  std::map<const char*, ListedLine> listed;
  for (const Part& part : format().lists_values ? functions_.parts() : std::span<const Part>{}) {
    for (const OutputLine& line : part.lines) listed.emplace(line.text.data(), ListedLine{&part, &line});
  }
  Names& names = names_.emplace();
  std::set<std::string_view> types;
  std::vector<Offset> modules;
  bool has_values = !listed.empty();
  for (const std::string_view line : semantics::lines_of(output_)) {
    const Offset begin{static_cast<std::size_t>(line.data() - output_.data())};
    const auto known = listed.find(line.data());
    const std::string_view subject = subject_of(line);
    if (semantics::starts_with_any(line, {"// ---", "; ModuleID"})) modules.push_back(begin);
    if (opcode_of(line) == "type") types.insert(subject);
    for (const Token& token : read_line(line)) {
      const std::string_view word = slice(line, token.span);
      const Value* value = known != listed.end() ? known->second.value_in(token.span) : nullptr;
      // In a function, a `%name` that the format has not listed is a type.
      const bool is_type = known != listed.end() ? value == nullptr && word.front() == '%' : types.contains(word);
      if (!may_be_name(word, token.role) || is_type) continue;
      has_values = has_values || token.role == Role::Result;
      const Role role = value != nullptr && value->is_block ? Role::Block : token.role;
      const Offset at = begin + token.span.begin.value();
      const std::string name = name_at(at);
      names[name].push_back(
          {at, role, token.role == Role::Result || word.data() == subject.data() || name != word, value});
    }
  }
  for (auto& [name, all] : names) {
    settle(name, all, has_values);
    find_origins(all, functions_, modules);
  }
  return names;
}

std::string Reading::name_at(Offset at) const {
  const Span word = word_at(output_, at);
  std::string_view before = output_.substr(0, word.begin.value());
  const bool has_dot = before.ends_with('.');
  before.remove_suffix(has_dot ? 1 : 0);
  const bool is_label = (before.empty() || before.ends_with('\n')) && is_word_byte(output_[word.begin.value()]) &&
                        output_.substr(word.end.value()).starts_with(':');
  return (!is_label ? "" : has_dot ? "%." : "%") + std::string{slice(output_, word)};
}

std::span<const Occurrence> Reading::occurrences(std::string_view name, Span within) const {
  const auto found = names().find(name);
  if (found == names().end()) return {};
  const std::vector<Occurrence>& all = found->second;
  if (!all.empty() && all.front().role == Role::Metadata) return all;
  return {std::ranges::lower_bound(all, within.begin, {}, &Occurrence::at),
          std::ranges::lower_bound(all, within.end, {}, &Occurrence::at)};
}

std::optional<Offset> Reading::origin_of(std::string_view name, Span within) const {
  const std::span<const Occurrence> all = occurrences(name, within);
  const auto first = std::ranges::lower_bound(all, within.begin, {}, &Occurrence::at);
  return first != all.end() && first->at < within.end ? std::optional{first->origin} : std::nullopt;
}

std::vector<Token> Reading::tokens_on(Span line) const {
  std::vector<Token> tokens = read_line(slice(output_, line));
  for (Token& token : tokens) {
    token.span = {line.begin + token.span.begin.value(), line.begin + token.span.end.value()};
    const std::string_view word = slice(output_, token.span);
    if (!may_be_name(word, token.role)) continue;
    const std::span<const Occurrence> own = occurrences(name_at(token.span.begin), token.span);
    if (!own.empty()) {
      token.role = own.front().role;
    } else if (word.front() == '%') {
      token.role = format().lists_values ? Role::Text : Role::Register;
    } else if (token.role == Role::Metadata) {
      token.role = Role::Text;
    }
  }
  return tokens;
}

}  // namespace outputs
