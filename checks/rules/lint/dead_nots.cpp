// The rules for a NOT whose text can never be in FileCheck's input: unpiped-stderr and obsolete-syntax.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "checks/rules/lint/test_file.hpp"
#include "semantics/parse/scanner.hpp"

namespace checks::rules {
namespace {

using semantics::contains;
using semantics::Kind;
using semantics::npos;

/// The word, such as `warning`, by which a pattern asks for a diagnostic: all of the pattern, or a word before a colon.
std::string_view severity_in(std::string_view pattern) {
  for (const std::string_view word : {"warning", "error", "remark"}) {
    const std::size_t at = pattern.find(word);
    if (at == npos || (at > 0 && !contains(" }", pattern.substr(at - 1, 1)))) continue;
    if (pattern == word || pattern.substr(at + word.size()).starts_with(':')) return pattern.substr(at, word.size());
  }
  return {};
}

bool is_blind_to_errors(const WrittenCall& call) { return !call.may_see_errors && reports_on_stderr(call.tool); }

Finding unpiped(const TestFile& test, semantics::Line line, std::string_view severity, const WrittenCall& call) {
  return test.finding(Rule::UnpipedStderr, line, severity,
                      fmt::format("{} prints diagnostics on standard error, which the RUN line on line {} does not "
                                  "pipe, so this cannot fail. Add `2>&1` before the `|`.",
                                  quotation(call.tool), call.line.value()));
}

void find_unpiped_stderr(const TestFile& test, std::vector<Finding>& findings) {
  const std::vector<WrittenCall>& calls = test.script.calls;
  if (!test.knows_all_prefixes || std::ranges::none_of(calls, is_blind_to_errors)) return;
  for (const Mark& mark : test.marks.live) {
    const std::string_view severity = mark.kind == Kind::Not ? severity_in(mark.pattern()) : "";
    // `error:` may also be the label of a block.
    if (severity.empty() || contains(test.text, fmt::format("\n{}:", severity)) ||
        contains(test.text, fmt::format("%{}", severity)))
      continue;
    const auto reads_it = [&](const WrittenCall& call) {
      return std::ranges::count(semantics::parse::check_prefixes(call.options), mark.prefix) > 0;
    };
    const auto first = std::ranges::find_if(calls, reads_it);
    if (first != calls.end() && std::ranges::all_of(calls, [&](const WrittenCall& call) {
          return !reads_it(call) || is_blind_to_errors(call);
        }))
      findings.push_back(unpiped(test, mark.line, severity, *first));
  }
  for (const WrittenCall& call : calls) {
    const auto asks_for_diagnostic = [](const std::string& pattern) { return !severity_in(pattern).empty(); };
    if (!is_blind_to_errors(call) || std::ranges::none_of(call.options.implicit_nots, asks_for_diagnostic)) continue;
    const std::string_view line = test.source.text_of(call.line);
    findings.push_back(unpiped(test, call.line, line.substr(line.find("RUN:"), 3), call));
  }
}

/// The first typed pointer, such as `i8*` or `%struct.node**`, outside regexes and strings.
std::string_view typed_pointer_in(const Mark& mark) {
  if (!contains(mark.rest, "*")) return {};
  for (std::string_view rest = mark.rest; !rest.empty();) {
    const Part part = take_part(rest);
    const std::string_view text = part.whole;
    for (std::size_t star = text.find('*'); part.kind == Part::Kind::Text && star != npos;
         star = text.find('*', star + 1)) {
      std::size_t begin = star;
      while (begin > 0 && (semantics::is_word(text[begin - 1]) || text[begin - 1] == '.' || text[begin - 1] == '%'))
        --begin;
      const std::string_view type = text.substr(begin, star - begin);
      const bool is_integer =
          type.size() > 1 && type.front() == 'i' && std::ranges::all_of(type.substr(1), semantics::is_digit);
      const bool is_named =
          semantics::starts_with_any(type, {"%struct.", "%class.", "%union."}) && !type.ends_with('.');
      const bool is_in_string = std::count(mark.rest.begin(), type.begin(), '"') % 2 == 1;
      if ((is_integer || is_named || type == "float" || type == "double") && !is_in_string)
        return text.substr(begin, std::min(text.find_first_not_of('*', star), text.size()) - begin);
    }
  }
  return {};
}

/// The name of a debug intrinsic. Output can still have its declaration, which a NOT may be about.
std::string_view debug_intrinsic_in(const Mark& mark) {
  const std::size_t at = mark.rest.find("llvm.dbg.");
  if (at == npos || contains(mark.rest, "declare ")) return {};
  for (const std::string_view name : {"llvm.dbg.value", "llvm.dbg.declare", "llvm.dbg.assign", "llvm.dbg.label"}) {
    if (mark.rest.substr(at).starts_with(name)) return mark.rest.substr(at, name.size());
  }
  return {};
}

bool prints_llvm_ir(const WrittenCommand& run_line) {
  const auto is_ir_tool = [](const Pipeline& pipeline) {
    return std::ranges::any_of(pipeline, [](const Command& command) {
      const std::string_view name = semantics::base_name(*program_of(command));
      return name == "opt" || name == "%opt" || name == "llvm-dis" || name == "llvm-link" || name == "llvm-extract";
    });
  };
  return contains(run_line.text, "-emit-llvm") || contains(run_line.text, "-mlir-to-llvmir") ||
         std::ranges::any_of(run_line.pipelines, is_ir_tool);
}

/// The size that a lifetime marker used to take.
std::string_view lifetime_size_in(const Mark& mark) {
  const std::size_t name = mark.rest.find("llvm.lifetime.");
  const std::size_t size = mark.rest.find('(', name);
  return size != npos && mark.rest.substr(size).starts_with("(i64") ? mark.rest.substr(size, 4) : "";
}

std::string_view nocapture_in(const Mark& mark) {
  constexpr std::string_view word = "nocapture";
  const std::size_t at = mark.rest.find(word);
  const auto is_edge = [&](std::size_t index) {
    return index >= mark.rest.size() || contains(" {}),", mark.rest.substr(index, 1));
  };
  return at != npos && is_edge(at - 1) && is_edge(at + word.size()) ? mark.rest.substr(at, word.size()) : "";
}

/// A vector whose elements are all one number, such as `<i64 9, i64 9>`.
std::string_view spelled_splat_in(const Mark& mark) {
  for (std::size_t open = mark.rest.find("<i"); open != npos; open = mark.rest.find("<i", open + 1)) {
    std::string_view rest = mark.rest.substr(open + 1);
    const std::string_view element = rest.substr(0, rest.find_first_of(",>{["));
    if (!semantics::is_digit(element.back()) || !contains(element, " ") || element.ends_with(" 0")) continue;
    while (rest.starts_with(element) && rest.substr(element.size()).starts_with(", "))
      rest.remove_prefix(element.size() + 2);
    if (rest.begin() != element.begin() && semantics::consume(rest, element) && semantics::consume(rest, ">"))
      return {mark.rest.substr(open).begin(), rest.begin()};
  }
  return {};
}

struct OldSyntax {
  std::string_view (*find)(const Mark&);
  int release;  ///< The first that prints it no more.
  std::string_view today;
  /// Many projects use an LLVM that still prints it, so a finding is weak unless the test has today's syntax too.
  bool is_recent = false;
};

constexpr std::array old_syntaxes{OldSyntax{typed_pointer_in, 17, "ptr"}, OldSyntax{debug_intrinsic_in, 19, "#dbg_"},
                                  OldSyntax{spelled_splat_in, 20, "splat (", true},
                                  OldSyntax{nocapture_in, 21, "captures(", true},
                                  OldSyntax{lifetime_size_in, 22, ".p0(ptr", true}};

/// A positive check in the old syntax shows that the test's tools still print it, and then nothing is reported.
void find_obsolete(const TestFile& test, const OldSyntax& syntax, std::vector<Finding>& findings) {
  const std::vector<Mark>& live = test.marks.live;
  const auto has_it = [&](bool in_not) {
    return std::ranges::any_of(
        live, [&](const Mark& mark) { return (mark.kind == Kind::Not) == in_not && !syntax.find(mark).empty(); });
  };
  if (!has_it(true) || has_it(false) || contains(test.script.commands, "opaque-pointers") ||
      contains(test.script.commands, "experimental-debuginfo=false"))
    return;
  if (!test.script.is_for_rustc && std::ranges::none_of(test.script.run_lines, prints_llvm_ir)) return;
  const bool is_lifetime = syntax.find == lifetime_size_in;
  const bool shows_today = std::ranges::any_of(live, [&](const Mark& mark) {
    return contains(mark.rest, syntax.today) && (!is_lifetime || contains(mark.rest, "llvm.lifetime."));
  });
  for (const Mark& mark : live) {
    const std::string_view old = mark.kind == Kind::Not ? syntax.find(mark) : "";
    if (old.empty()) continue;
    const bool is_record = syntax.find == debug_intrinsic_in;
    const std::string today = fmt::format("{}{}", syntax.today, is_record ? old.substr(old.rfind('.') + 1) : "");
    const std::string change = is_lifetime ? "a lifetime marker has no size"
                                           : fmt::format("{} is printed as {}", quotation(old),
                                                         quotation(today.ends_with('(') ? today + "...)" : today));
    Finding& finding = findings.emplace_back(
        test.finding(Rule::ObsoleteSyntax, mark.line, old,
                     fmt::format("Since LLVM {}, {}, so this NOT cannot fail.", syntax.release, change)));
    finding.is_weak = syntax.is_recent && !shows_today;
    if (syntax.find == typed_pointer_in) finding.mend.splices = {test.editor.replace(old, today)};
    // A call becomes a record, which has neither `call void @` nor the word `metadata`.
    if (is_record &&
        mark.rest.substr(static_cast<std::size_t>(old.end() - mark.rest.begin())).find_first_not_of("( \t") == npos)
      finding.mend.splices = {test.editor.replace(mark.pattern(), today)};
  }
}

void find_obsolete_implicit_nots(const TestFile& test, std::vector<Finding>& findings) {
  const auto is_old = [](const Mark& mark) { return !debug_intrinsic_in(mark).empty(); };
  for (const WrittenCall& call : test.script.calls) {
    const auto pattern = std::ranges::find_if(call.options.implicit_nots,
                                              [&](const std::string& each) { return is_old({.rest = each}); });
    if (pattern == call.options.implicit_nots.end() || !test.script.has_run_lines ||
        std::ranges::any_of(test.marks.live, is_old) ||
        contains(test.script.commands, "experimental-debuginfo=false") ||
        std::ranges::none_of(test.script.run_lines, prints_llvm_ir))
      continue;
    findings.push_back(test.run_line_finding(
        Rule::ObsoleteSyntax, call.line,
        fmt::format("Since LLVM 19, {} is printed as a `#dbg_` record, so this --implicit-check-not cannot fail.",
                    quotation(debug_intrinsic_in({.rest = *pattern})))));
  }
}

}  // namespace

void find_dead_nots(const TestFile& test, std::vector<Finding>& findings) {
  find_unpiped_stderr(test, findings);
  for (const OldSyntax& syntax : old_syntaxes) find_obsolete(test, syntax, findings);
  find_obsolete_implicit_nots(test, findings);
}

}  // namespace checks::rules
