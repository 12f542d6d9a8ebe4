#include "checks/patch/run_lines.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "semantics/parse/scanner.hpp"

namespace checks::patch {
namespace {

using rules::Finding;
using rules::Rule;
using rules::TestFile;
using semantics::quotation;

/// The command up to FileCheck, which decides the output.
std::string source_in(const WrittenCommand& run) {
  const std::string_view head = std::string_view{run.text}.substr(0, semantics::lower_case(run.text).find("filecheck"));
  return canonical(std::string{semantics::trim(head)}, semantics::Blanks::Fold);
}

std::string source_of(const Script& script, const WrittenCall& call) {
  const auto next = std::ranges::upper_bound(script.run_lines, call.line, {}, &WrittenCommand::line);
  return next == script.run_lines.begin() ? "" : source_in(*std::prev(next));
}

bool has_same_prefixes(const semantics::Options& one, const semantics::Options& other) {
  return std::ranges::is_permutation(semantics::parse::check_prefixes(one), semantics::parse::check_prefixes(other));
}

/// The old call with the same command, or else with the same prefixes. Null if there is none.
const WrittenCall* predecessor(const Script& before, const Script& after, const WrittenCall& call) {
  const std::string source = source_of(after, call);
  const auto likeness = [&](const WrittenCall& old) {
    return (source_of(before, old) == source ? 2 : 0) + (has_same_prefixes(old.options, call.options) ? 1 : 0);
  };
  const auto best = std::ranges::max_element(before.calls, {}, likeness);
  return best == before.calls.end() || likeness(*best) == 0 ? nullptr : &*best;
}

std::ptrdiff_t count_checks(const TestFile& test, const Names& prefixes) {
  return std::ranges::count_if(test.marks.live, [&](const Mark& mark) {
    return std::ranges::count(prefixes, mark.prefix) > 0 && mark.pattern() != "{{.*}}";
  });
}

void find_lost_run_lines(const TestFile& before, const TestFile& after, std::vector<Finding>& findings) {
  const std::vector<WrittenCommand>& runs = after.script.run_lines;
  if (runs.size() >= before.script.run_lines.size() && after.script.calls.size() >= before.script.calls.size()) return;
  const auto is_checked = [](const WrittenCommand& run) {
    return semantics::contains(semantics::lower_case(run.text), "filecheck");
  };
  const auto gone = std::ranges::find_if(before.script.run_lines, [&](const WrittenCommand& old) {
    const auto is_alike = [&](const WrittenCommand& run) {
      return source_in(run) == source_in(old) && is_checked(run) == is_checked(old);
    };
    // RUN lines may differ only in their prefixes.
    return std::ranges::count_if(runs, is_alike) < std::ranges::count_if(before.script.run_lines, is_alike) &&
           std::ranges::count(runs, old.text, &WrittenCommand::text) == 0;
  });
  if (gone == before.script.run_lines.end() || runs.empty()) return;
  findings.push_back(after.run_line_finding(Rule::LostTest, runs.front().line,
                                            fmt::format("The RUN line that was on line {} is gone: {}.",
                                                        gone->line.value(), quotation(semantics::trim(gone->text)))));
}

/// A script merges the prefixes of outputs that have become equal, so a prefix counts only if no checks took its place.
void find_lost_prefixes(const TestFile& before, const TestFile& after, std::vector<Finding>& findings) {
  for (const WrittenCall& call : after.script.calls) {
    const WrittenCall* old = predecessor(before.script, after.script, call);
    if (old == nullptr || !call.is_certain) continue;
    const Names was = semantics::parse::check_prefixes(old->options);
    const Names is = semantics::parse::check_prefixes(call.options);
    const std::ptrdiff_t lost = count_checks(before, was) - count_checks(after, is);
    for (const std::string_view prefix : was) {
      const std::ptrdiff_t own = count_checks(before, {prefix});
      if (own == 0 || 2 * lost <= own || (std::ranges::count(is, prefix) > 0 && count_checks(after, {prefix}) > 0))
        continue;
      findings.push_back(after.run_line_finding(
          Rule::LostTest, call.line,
          fmt::format("The prefix {} is gone or has no checks left, and this RUN line has {} fewer.", quotation(prefix),
                      lost)));
    }
  }
}

void find_new_excuses(const TestFile& before, const TestFile& after, bool has_run, std::vector<Finding>& findings) {
  for (const Mark& mark : after.marks.strays) {
    const bool is_off = !has_run && (mark.word == "UNSUPPORTED" || mark.word == "REQUIRES");
    const auto is_same = [&](const Mark& old) { return old.word == mark.word && old.pattern() == mark.pattern(); };
    if ((mark.word == "XFAIL" || is_off) && std::ranges::none_of(before.marks.strays, is_same))
      findings.push_back(after.finding(
          Rule::LostTest, mark.line, mark.word,
          fmt::format("This {} is new{}.", mark.word,
                      is_off ? ", and the test has not run here" : ". Where it applies, any failure goes unnoticed")));
  }
  const auto cannot_fail = [](const WrittenCommand& run) {
    return semantics::trim(run.text).ends_with("|| true") || semantics::trim(run.text).ends_with("|| :");
  };
  const auto run = std::ranges::find_if(after.script.run_lines, cannot_fail);
  if (std::ranges::count_if(after.script.run_lines, cannot_fail) >
      std::ranges::count_if(before.script.run_lines, cannot_fail))
    findings.push_back(
        after.run_line_finding(Rule::LostTest, run->line, "A RUN line now ignores its command's failure."));
}

}  // namespace

std::optional<semantics::Options> old_options(const Script& before, const Script& after,
                                              const semantics::Options& options) {
  const auto call = std::ranges::find_if(after.calls, [&](const WrittenCall& each) {
    return each.is_certain && has_same_prefixes(each.options, options);
  });
  if (before.commands == after.commands || call == after.calls.end() || before.calls.empty()) return options;
  const WrittenCall* old = predecessor(before, after, *call);
  if (old == nullptr) return std::nullopt;
  // A -D may have had a substitution, whose value only the real call knows.
  semantics::Options result = options;
  result.check_prefixes = old->options.check_prefixes;
  result.implicit_nots = old->options.implicit_nots;
  result.match_full_lines = old->options.match_full_lines;
  return result;
}

void find_lost_runs(const TestFile& before, const TestFile& after, bool has_run, std::vector<Finding>& findings) {
  find_lost_run_lines(before, after, findings);
  find_lost_prefixes(before, after, findings);
  find_new_excuses(before, after, has_run, findings);
}

}  // namespace checks::patch
