// The environment rule. Paths, commit hashes and version numbers in the output differ between machines and builds. This
// substitutes other ones, and reports each check that then fails, as `CHECK-NOT: foo` does in a folder named `foo`.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "checks/rules/audit/audit.hpp"
#include "semantics/find.hpp"

namespace checks::rules {
namespace {

using semantics::DirectiveId;
using semantics::is_digit;
using semantics::is_word;
using semantics::Kind;
using semantics::Offset;
using semantics::Span;

using semantics::npos;

struct Volatile {
  enum class Kind : std::uint8_t { Folder, Hash, Version };

  Kind kind;
  Span span;
  bool is_sure = false;  ///< It surely varies: it is the test's own path, or part of the compiler's version string.
};

bool is_hex(char c) { return is_digit(c) || (c >= 'a' && c <= 'f'); }
bool is_in_name(char c) { return is_word(c) || c == '.' || c == '-' || c == '+' || c == '~'; }
using semantics::contains;

bool is_signature(std::string_view line) {
  const bool has_version =
      contains(line, " version ") || (line.starts_with('!') && contains(line, " = !{!\"") && contains(line, " ("));
  return has_version && (line.starts_with('!') || contains(line, ".ident") || contains(line, "producer") ||
                         contains(line, "clang version") || contains(line, "LLVM version"));
}

std::optional<Volatile> classify(std::string_view token, std::string_view line, Offset at, std::string_view test_name) {
  const auto part = [&](std::size_t size) { return Span{at, at + size}; };
  if (token.starts_with('/') && std::ranges::count(token, '/') > 1 && !contains(token, "//")) {
    const std::size_t folder = token.rfind('/');
    const bool names_source =
        line.starts_with("; ModuleID") || line.starts_with("source_filename") || token.substr(folder + 1) == test_name;
    return Volatile{Volatile::Kind::Folder, part(folder), names_source};
  }
  constexpr std::size_t shortest_hash = 7;
  const auto may_name_commit = [&] {
    return is_signature(line) || contains(line, "(" + std::string{token} + ")") ||
           std::ranges::any_of(std::array{"version", "commit", "revision", "hash", "git"},
                               [&](const char* word) { return semantics::find_ignoring_case(line, word) != npos; });
  };
  if (token.size() >= shortest_hash && std::ranges::all_of(token, is_hex) && std::ranges::any_of(token, is_digit) &&
      !std::ranges::all_of(token, is_digit) && may_name_commit()) {
    return Volatile{Volatile::Kind::Hash, part(token.size()), is_signature(line)};
  }
  const std::string_view number = token.substr(0, token.find_first_not_of("0123456789."));
  if (is_digit(token.front()) && contains(number, ".") && !number.ends_with('.') &&
      (is_signature(line) || semantics::find_ignoring_case(line, "version") != npos)) {
    return Volatile{Volatile::Kind::Version, part(number.size()), is_signature(line)};
  }
  return std::nullopt;
}

/// The test with its patterns blanked out. A path or version that occurs in this text comes from the test itself, so it
/// is the same on every machine.
std::string text_besides_checks(const semantics::CheckFile& file) {
  std::string text{file.source().text()};
  for (const semantics::Directive& directive : file.directives) {
    if (directive.implicit) continue;
    const Span span = file.source().span_of(directive.text);
    text.replace(span.begin.value(), span.size(), span.size(), ' ');
  }
  return text;
}

/// The paths, hashes and versions in the call's input that may vary, in input order.
std::vector<Volatile> volatiles_in(const PassingCall& call) {
  const std::string& check_name = call.file.source().name();
  const std::string_view test_name = semantics::base_name(check_name);
  const std::string fixed_text = text_besides_checks(call.file);
  std::map<std::string_view, bool> is_fixed;
  std::vector<Volatile> found;
  for (const semantics::Line number : ids_between(semantics::Line{1}, call.input.last_line() + 1)) {
    const std::string_view line = call.input.text_of(number);
    for (std::size_t begin = 0, end = 0; begin < line.size(); begin = end + 1) {
      for (end = begin; end < line.size() && (is_in_name(line[end]) || line[end] == '/');) ++end;
      if (end - begin < 3) continue;
      const auto each =
          classify(line.substr(begin, end - begin), line, call.input.span_of(number).begin + begin, test_name);
      if (!each) continue;
      const auto [known, is_new] = is_fixed.try_emplace(slice(call.input.text(), each->span));
      if (is_new) known->second = semantics::find(fixed_text, known->first) != npos;
      if (!known->second) found.push_back(*each);
    }
  }
  return found;
}

/// A variant of the folder, hash or version `old` that contains `text`, which a NOT forbids. Nothing if there can be
/// none, as for a hash when `text` is not hexadecimal.
std::optional<std::string> holding(const Volatile& each, std::string old, const std::string& text) {
  if (text.empty()) return std::nullopt;
  if (each.kind == Volatile::Kind::Folder)
    return std::ranges::all_of(text, is_in_name) ? std::optional{old + "/" + text} : std::nullopt;
  if (each.kind == Volatile::Kind::Version)
    return std::ranges::all_of(text, is_digit) && text.size() <= 2
               ? std::optional{old.substr(0, old.rfind('.') + 1) + text}
               : std::nullopt;
  if (text.size() > old.size() || !std::ranges::all_of(text, is_hex)) return std::nullopt;
  return old.replace((old.size() - text.size()) / 2, text.size(), text);
}

std::string another(const Volatile& each, std::string old) {
  if (each.kind == Volatile::Kind::Folder) return "/some/where";
  for (char& c : old) {
    if (is_hex(c)) c = c == '7' ? '3' : '7';
  }
  return old;
}

std::optional<Finding> try_with(PassingCall& call, DirectiveId id, const Volatile& each,
                                const std::optional<std::string>& other) {
  constexpr std::array nouns{"folder", "hash", "version"};
  if (!other || !call.selection.wants(Rule::Environment, !each.is_sure) || !call.may_try()) return std::nullopt;
  std::string changed = call.replaced(each.span, *other);
  if (call.passes(changed)) return std::nullopt;
  const semantics::Directive& directive = call.file.directives[id];
  std::string who = directive.kind == Kind::Not ? "This NOT's range covers" : "This check's match takes in";
  if (directive.implicit) who = fmt::format("--implicit-check-not={} covers", directive.text);
  Finding finding = call.finding(
      Rule::Environment, id, call.line_of(each.span),
      fmt::format("{} the {} {} on output line {}. With {} there, FileCheck fails.", who,
                  nouns.at(static_cast<std::size_t>(each.kind)), quotation(slice(call.input.text(), each.span)),
                  call.line_of(each.span).value(), quotation(*other)));
  // Two cases are unlikely to be real faults: a version that a check spells out, which usually comes from the test's
  // own input, and a NOT that only an odd folder name like `DW_AT_name` would trip.
  const bool is_far_fetched =
      directive.kind == Kind::Not
          ? each.kind == Volatile::Kind::Folder &&
                !std::ranges::all_of(semantics::base_name(*other),
                                     [](char c) { return is_digit(c) || (c >= 'a' && c <= 'z'); })
          : each.kind == Volatile::Kind::Version;
  finding.is_weak = !each.is_sure || is_far_fetched;
  finding.reproducer = std::move(changed);
  return finding;
}

}  // namespace

void find_environments(PassingCall& call, std::vector<Finding>& findings) {
  constexpr std::size_t most_tries = 8;
  const std::vector<Volatile> volatiles = volatiles_in(call);
  for (const DirectiveId id : call.file.directives.ids()) {
    const bool is_not = call.file.directives[id].kind == Kind::Not;
    if (!is_not && call.run.matches[id].empty()) continue;
    const Span span = is_not ? *call.run.ranges[id] : call.run.matches[id].front().span;
    auto each =
        std::ranges::partition_point(volatiles, [&](const Volatile& one) { return one.span.end <= span.begin; });
    std::optional<Finding> finding;
    for (std::size_t tries = 0;
         each != volatiles.end() && each->span.overlaps(span) && tries < most_tries && (!finding || finding->is_weak);
         ++each, ++tries) {
      const std::string old{slice(call.input.text(), each->span)};
      if (is_not && !span.contains(each->span)) continue;
      if (auto found =
              try_with(call, id, *each, is_not ? holding(*each, old, call.sample_of(id)) : another(*each, old)))
        finding = std::move(found);
    }
    if (finding) findings.push_back(std::move(*finding));
  }
}

}  // namespace checks::rules
