#include "checks/patch/patch.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "checks/accept/plan.hpp"
#include "checks/patch/run_lines.hpp"
#include "checks/rules/audit/passing_call.hpp"
#include "checks/script_note.hpp"
#include "outputs/function_map.hpp"
#include "outputs/instructions.hpp"
#include "semantics/lines.hpp"

namespace checks::patch {
namespace {

using rules::Finding;
using rules::PassingCall;
using rules::Rule;
using semantics::DirectiveId;
using semantics::Line;

/// Each finding holds a whole output.
constexpr std::size_t most_findings_of_call = 50;

/// The lines of a function that are instructions, and not its heading, labels or brackets.
std::vector<std::string_view> instructions_of(std::string_view output, const outputs::FunctionExtent& function) {
  std::vector<std::string_view> lines;
  for (std::string_view line :
       semantics::lines_of(slice(output, semantics::Span{function.signature.end, function.text.end}))) {
    line = outputs::without_predecessors(semantics::trim(line));
    if (outputs::has_word_byte(line) && !line.ends_with(':') &&
        !semantics::starts_with_any(line, {".", "#", ";", "//"}))
      lines.push_back(line);
  }
  return lines;
}

/// Compares the old and the new checks of one call that passes.
class Comparison {
 public:
  Comparison(const Patch& patch, const Pair& old, PassingCall& call)
      : patch_(patch), old_(old), call_(call), old_output_(accept::old_output_for(old, call.deadline)) {
    for (const DirectiveId id : call.file.directives.ids()) {
      if (call.file.directives[id].kind == semantics::Kind::EndOfInput) continue;
      for (const semantics::Match& match : call.run.matches[id]) {
        checks_.try_emplace(call.line_of(match.span), id);
        captures_.insert(match.captures.begin(), match.captures.end());
      }
    }
  }

  /// Returns false if the old output could not be inferred.
  bool find_weakened(std::vector<Finding>& findings) {
    std::set<std::pair<Line, const outputs::FunctionExtent*>> reported;
    for (const Witness& witness : witnesses()) {
      using enum Slip::Kind;
      const Slip& slip = witness.slip;
      if (slip.kind == Unknown) return false;
      // The old output passing too is no loss: the old checks passed it as well.
      if (slip.kind == Restored || slip.kind == Returned || slip.kind == Old ||
          reported.size() == most_findings_of_call)
        continue;
      const outputs::FunctionExtent* function =
          functions_.holding(call_.input.span_of(std::min(slip.line, call_.input.last_line())).begin);
      const bool is_bare = function != nullptr && !call_.is_matched({function->signature.end, function->text.end});
      Finding finding = finding_at(
          Rule::Weakened, slip.line,
          (is_bare ? fmt::format("No check is left for the body of {}. ", rules::quotation(function->name)) : "") +
              patch_.describe(witness));
      if (reported.contains({finding.line, function})) continue;
      finding.reproducer = slip.applied_to(call_.input, semantics::whole(call_.input.text()));
      if (!call_.draft.passes(finding.reproducer, call_.deadline) ||
          old_.draft().passes(finding.reproducer, call_.deadline))
        continue;
      if (witness.check != Line{})
        finding.message += fmt::format(" The old check was {}.", rules::quotation(without_lead(witness.check)));
      reported.emplace(finding.line, function);
      findings.push_back(std::move(finding));
    }
    return true;
  }

  /// A function that only returns a constant no longer has the code that the test was written for.
  void find_trivial(std::vector<Finding>& findings) const {
    constexpr std::size_t fewest_old_instructions = 3;
    const outputs::FunctionMap old_functions{old_output_.text.text()};
    std::map<std::string_view, const outputs::FunctionExtent*> old_by_name;
    for (const outputs::FunctionExtent& old : old_functions.all()) old_by_name.emplace(old.name, &old);
    for (const outputs::FunctionExtent& function : functions_.all()) {
      const std::vector<std::string_view> now = instructions_of(call_.input.text(), function);
      const auto old = old_by_name.find(function.name);
      if (now.size() != 1 || semantics::contains(now.front(), "%") || old == old_by_name.end()) continue;
      const std::size_t had = instructions_of(old_output_.text.text(), *old->second).size();
      if (had >= fewest_old_instructions)
        findings.push_back(
            finding_at(Rule::LostTest, call_.line_of(function.signature),
                       fmt::format("{} is now only {}, where the old checks had {} instructions.",
                                   rules::quotation(function.name), rules::quotation(now.front()), had)));
    }
  }

  /// A function that has only been renamed leaves the number of labels as it was.
  void find_lost_label(std::vector<Finding>& findings) const {
    const auto is_label = [](const semantics::Directive& each) { return each.kind == semantics::Kind::Label; };
    if (std::ranges::count_if(old_.file().directives, is_label) <=
        std::ranges::count_if(call_.file.directives, is_label))
      return;
    const oracle::GreedyRun run = oracle::run_greedy(old_.file(), old_output_.text.text(), call_.deadline);
    Line above{1};
    for (const DirectiveId id : old_.file().directives.ids()) {
      if (run.matches[id].empty() || old_.directive(id).kind == semantics::Kind::EndOfInput) continue;
      const std::optional<Line> line =
          old_output_.successors[old_output_.text.line_of(run.matches[id].front().span.begin)];
      above = line.value_or(above);
      if (!line && is_label(old_.directive(id)))
        return findings.push_back(
            finding_at(Rule::LostTest, above,
                       fmt::format("{} is gone, with its checks.", rules::quotation(old_.directive(id).text))));
    }
  }

 private:
  /// A script captures each name where it first sees it. So once the output has changed, other names are captured than
  /// before, which is no choice of the patch's author.
  [[nodiscard]] std::vector<Witness> witnesses() const {
    StrengthQuestion question{old_.file(), call_.file, old_output_, call_.input, call_.deadline};
    std::vector<Witness> all = find_witnesses(question);
    const auto is_captured = [&](const Witness& witness) {
      const auto next = captures_.lower_bound({witness.slip.span.end, witness.slip.span.end});
      return witness.slip.kind != Slip::Kind::Dropped && next != captures_.begin() &&
             std::prev(next)->overlaps(witness.slip.span);
    };
    if (!old_output_.is_wrong || !find_script_note(patch_.after) || std::erase_if(all, is_captured) == 0) return all;
    // Each of those may have hidden another witness on its line.
    question.heeds_names = false;
    std::ranges::remove_copy_if(find_witnesses(question), std::back_inserter(all), is_captured);
    return all;
  }

  /// At the new check that matches on that line of the output, or else the nearest above.
  [[nodiscard]] Finding finding_at(Rule rule, Line line, std::string message) const {
    auto check = checks_.upper_bound(line);
    if (check != checks_.begin()) --check;
    Finding finding = check == checks_.end() ? Finding{.rule = rule, .line = Line{1}, .message = std::move(message)}
                                             : call_.finding(rule, check->second, line, std::move(message));
    finding.options = call_.file.options;
    return finding;
  }

  [[nodiscard]] std::string_view without_lead(Line old_line) const {
    const std::string_view text = old_.file().source().text_of(old_line);
    return semantics::trim({std::ranges::find_if(text, semantics::is_letter), text.end()});
  }

  const Patch& patch_;
  const Pair& old_;
  PassingCall& call_;
  oracle::OldOutput old_output_;
  outputs::FunctionMap functions_{call_.input.text()};
  std::set<semantics::Span> captures_;
  std::map<Line, DirectiveId> checks_;  ///< The first new check that matches on each line of the output.
};

/// Returns why the checks were not compared, or an empty string.
std::string compare(const Patch& patch, semantics::Options old_flags, const rules::SeenCall& call,
                    const rules::Selection& selection, semantics::Deadline deadline,
                    std::vector<Finding>& findings) try {
  const Draft draft{patch.after, call.options};
  const semantics::Source saved_input = call.saved_input();
  const semantics::Source input{saved_input.name(), canonical(std::string{saved_input.text()}, call.options.blanks())};
  if (!draft.passes(input.text(), deadline)) return "the new ones fail";
  old_flags.allow_unused_prefixes = true;
  Pair old{patch.before, old_flags};
  old.set_input(saved_input);
  PassingCall passing{draft, saved_input, input, selection, deadline};
  Comparison comparison{patch, old, passing};
  comparison.find_trivial(findings);
  comparison.find_lost_label(findings);
  return comparison.find_weakened(findings) ? "" : "no output was found on which the old ones pass";
} catch (const UserError& error) {
  return error.what();
} catch (const semantics::LimitReached&) {
  return "that reached a bound on work or time";
}

}  // namespace

rules::FileFindings audit(const Patch& patch, const std::vector<rules::SeenCall>& calls,
                          const rules::Selection& selection, std::chrono::duration<double> timeout) {
  const rules::TestFile before{patch.before, {}, selection};
  const rules::TestFile after{patch.after, {}, selection};
  std::vector<Finding> findings;
  find_lost_runs(before, after, !calls.empty() || after.script.calls.empty(), findings);
  std::set<std::string> obstacles;
  for (const rules::SeenCall& call : calls) {
    const std::optional<semantics::Options> flags = old_options(before.script, after.script, call.options);
    if (flags && call.saved_input && (selection.wants(Rule::Weakened) || selection.wants(Rule::LostTest)))
      obstacles.insert(compare(patch, *flags, call, selection, semantics::deadline_after(timeout), findings));
  }
  obstacles.erase("");
  rules::FileFindings review = apply_rules(patch.after, calls, selection, timeout, std::move(findings));
  for (const std::string& obstacle : obstacles)
    review.notes.push_back("the new checks were not compared with the old: " + obstacle);
  return review;
}

}  // namespace checks::patch
