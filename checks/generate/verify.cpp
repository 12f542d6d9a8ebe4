#include "checks/generate/verify.hpp"

#include <fmt/format.h>

#include <map>

#include "checks/edit/draft.hpp"
#include "checks/generate/old_checks.hpp"
#include "checks/rules/apply_rules.hpp"
#include "checks/rules/lint/test_file.hpp"
#include "checks/user_error.hpp"
#include "oracle/explain.hpp"
#include "oracle/greedy_run.hpp"
#include "semantics/quotation.hpp"

namespace checks::generate {
namespace {

using FunctionNames = std::set<std::string>;
using semantics::Line;
using semantics::Source;

std::set<Line> lines_about(const std::vector<OldBlock>& blocks, const FunctionNames& functions) {
  std::set<Line> lines;
  for (const OldBlock& block : blocks) {
    if (!functions.contains(block.function)) continue;
    for (const Mark* mark : block.marks) lines.insert(mark->line);
  }
  return lines;
}

/// The functions that this update does not cover, and whose checks already fail in `test`.
FunctionNames failing_already(const Source& test, const RecordedCall& call, const Options& asked,
                              semantics::Deadline deadline) {
  const rules::TestFile file{test, {call.options}};
  const std::vector<OldBlock> blocks = old_blocks(test, file.marks.live);
  std::map<Line, const std::string*> owners;
  FunctionNames hidden;
  for (const OldBlock& block : blocks) {
    if (block.function.empty()) continue;
    if (asked.covers(block.function)) hidden.insert(block.function);
    for (const Mark* mark : block.marks) owners[mark->line] = &block.function;
  }
  const std::string output = canonical(call.output, call.options.blanks());
  semantics::Options options = call.options;
  options.allow_unused_prefixes = true;
  // A label that is not found ends FileCheck's run and hides later failures. So blank out the checks of each function
  // that fails, and run again until no new one does.
  for (FunctionNames failing;;) {
    const Draft draft{without_checks(test, {{options}}, lines_about(blocks, hidden)), options};
    if (!draft.is_valid()) return failing;
    const std::size_t known = failing.size();
    for (const auto& error : oracle::run_greedy(draft.file(), output, deadline).errors) {
      const semantics::Directive& directive = draft.file().directives[error.step.directive];
      if (const auto owner = owners.find(directive.line); !directive.implicit && owner != owners.end())
        failing.insert(*owner->second);
    }
    if (failing.size() == known) return failing;
    hidden.insert(failing.begin(), failing.end());
  }
}

/// Null if no output is found on which the old checks pass.
std::shared_ptr<const oracle::OldOutput> old_output_of(const Source& test, const Reader& call,
                                                       semantics::Deadline deadline) {
  const Draft draft{test, call.options};
  if (!draft.is_valid()) return nullptr;
  const Source output{"output", canonical(std::string{call.output.value_or("")}, call.options.blanks())};
  const oracle::Diff diff = oracle::explain(draft.file(), output, deadline, oracle::Confirmation::None).diff;
  oracle::OldOutput old = undone(output, diff, call.options.blanks());
  old.is_wrong = !diff.edits.empty();
  return draft.passes(old.text.text(), deadline) ? std::make_shared<const oracle::OldOutput>(std::move(old)) : nullptr;
}

UserError error_for(const Objection& objection, const Rewrite& rewrite, const std::vector<Line>& kept) {
  if (objection.kind == Objection::Kind::ConflictMarker || objection.kind == Objection::Kind::Encoding ||
      objection.call >= rewrite.calls.size())
    return objection.error();
  const std::string origin = origin_of(read_script(rewrite.before.text()), rewrite.calls.size(), objection.call);
  const std::string check = semantics::quotation(objection.detail);
  if (objection.kind == Objection::Kind::Refused)
    return UserError{fmt::format("FileCheck would refuse the new checks in {}: {}", origin, objection.detail),
                     "unverified", "If --prefixes leaves out a prefix that has no checks yet, add it."};
  if (objection.kind == Objection::Kind::SkipsOutput)
    return UserError{
        fmt::format("line {} of the output of {} would have no check: {}", objection.line.value(), origin, check),
        "unverified", "--as text checks all of an output."};
  if (objection.kind == Objection::Kind::LosesCheck)
    return UserError{fmt::format("{} on line {} would be lost", check, objection.line.value()), "unreplaced"};
  for (const Line line : kept) {
    if (objection.line == Line{} || rewrite.before.text_of(line) != rewrite.after.text_of(objection.line)) continue;
    return UserError{fmt::format("no generated check would replace {} on line {}, and {} would fail there", check,
                                 line.value(), origin),
                     "unreplaced", "Bring that check up to date, or delete it."};
  }
  return UserError{fmt::format("with the new checks, {} would fail at {}", origin, check), "unverified",
                   "A check that was left alone may be stale or in the way, or the RUN lines may print their functions "
                   "in different orders."};
}

void require_clean_audit(const Rewrite& rewrite, const std::vector<OldBlock>& blocks) {
  std::vector<rules::SeenCall> seen;
  for (const Reader& call : rewrite.calls) {
    seen.push_back({call.options, [&call] { return Source{"output", std::string{*call.output}}; }});
    if (!rewrite.excused.empty()) seen.back().options.allow_unused_prefixes = true;
  }
  std::set<Line> generated;
  for (const OldBlock& block : blocks) {
    for (const Mark* mark : block.marks) {
      if (block.has_our_form) generated.insert(mark->line);
    }
  }
  const Source tried = without_checks(rewrite.after, rewrite.calls, rewrite.excused);
  for (const rules::QuotedFinding& each : apply_rules(tried, seen, {}, time_to_verify).findings) {
    if (!generated.contains(each.finding.line) || each.finding.rule == rules::Rule::NoFileCheck) continue;
    throw UserError(fmt::format("the audit has a finding of {} on the new check {}", facts_of(each.finding.rule).id,
                                semantics::quotation(each.line)),
                    "unverified", each.finding.message);
  }
}

}  // namespace

Verified verify(const Source& original, const Rewritten& first, const Rewritten& last,
                const std::vector<RecordedCall>& calls, const Options& asked, std::span<const Reader> elsewhere) {
  Rewrite rewrite{.before = original,
                  .after = {original.name(), last.text},
                  .elsewhere = elsewhere,
                  .replaced = first.replaced,
                  .deadline = semantics::deadline_after(time_to_verify)};
  FunctionNames still_failing;
  for (const RecordedCall& call : calls) {
    if (!asked.functions.empty()) still_failing.merge(failing_already(original, call, asked, rewrite.deadline));
    const std::size_t index = rewrite.calls.size();
    rewrite.calls.push_back(
        {.options = last.options[index], .output = call.output, .must_match = last.must_match[index]});
  }
  const rules::TestFile file{rewrite.after, last.options};
  const std::vector<OldBlock> blocks = old_blocks(rewrite.after, file.marks.live);
  rewrite.excused = lines_about(blocks, still_failing);
  for (Reader& call : rewrite.calls) {
    if (first.replaces_hand_written) call.old_output = old_output_of(original, call, rewrite.deadline);
  }
  std::vector<Witness> witnesses = witnesses_against(rewrite);
  for (const Witness& witness : witnesses) rewrite.given_up.insert(witness.check);
  auto verdict = pass_gate(rewrite);
  if (const auto* objection = std::get_if<Objection>(&verdict)) throw error_for(*objection, rewrite, first.kept);
  require_clean_audit(rewrite, blocks);
  return {std::get<ApprovedText>(std::move(verdict)), std::move(still_failing), std::move(witnesses)};
}

}  // namespace checks::generate
