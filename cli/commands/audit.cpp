#include "checks/patch/patch.hpp"
#include "cli/commands/commands.hpp"
#include "cli/grade.hpp"
#include "cli/options/pair_command.hpp"
#include "cli/options/rules.hpp"
#include "cli/progress.hpp"
#include "report/witness.hpp"

namespace cli {
namespace {

class AuditCommand {
 public:
  Options options() {
    Options table = rules_.table();
    table.insert(
        table.end(),
        {reproducers_option(reproducers_),
         text_option("old-checks", "FILE", "the checks before a change: say what they caught and the new ones pass",
                     old_path_),
         files_option("must-pass", "good outputs: say which of them the checks reject, and why", good_),
         files_option("must-fail", "bad outputs: say which of them get through", bad_),
         switch_option("mutate", "delete, change and swap output lines, and say which go unnoticed", wants_mutants_)});
    return table;
  }

  [[nodiscard]] bool grades() const { return !good_.empty() || !bad_.empty(); }

  [[nodiscard]] int run(const PairRequest& request) {
    if (grades()) return run_graded(request);
    const checks::Pair& pair = request.pair;
    const checks::rules::Selection selection = rules_.selection(rules_.config_for(pair.draft().saved().name()));
    const bool passes = pair.draft().passes(pair.input().text(), semantics::with_grace(request.deadline));
    if (wants_mutants_ && !passes)
      throw checks::UserError("--mutate needs an input on which FileCheck passes", "usage",
                              "`whycheck explain` says why it fails on this one.");
    report::FindingsReport report{.files = 1};
    const semantics::Source& saved = pair.draft().saved();
    const std::vector<checks::rules::SeenCall> calls{{pair.file().options, [&] { return pair.saved_input(); }}};
    const auto timeout = request.deadline - semantics::Clock::now();
    if (old_path_) {
      semantics::Options lenient = pair.file().options;
      lenient.allow_unused_prefixes = true;
      const checks::Pair old{read_source("old check file", *old_path_), lenient};
      const auto describe = [](const checks::Witness& each) { return report::describe(each); };
      report.add({checks::patch::audit({old.draft().saved(), saved, describe}, calls, selection, timeout)});
    } else {
      report.add({checks::rules::apply_rules(saved, calls, selection, timeout)});
    }
    if (!passes) {
      report.notes.emplace_back(
          "FileCheck fails on this input, so only the rules that need no output were run. `whycheck explain` says why "
          "it fails.");
      if (std::string hint = pair.encoding_note(); !hint.empty()) report.notes.push_back(std::move(hint));
    } else if (wants_mutants_) {
      Progress progress;
      checks::rules::PassingCall call{pair.draft(), pair.saved_input(), pair.input(), selection, request.deadline};
      report.mutants =
          mutate(call, [&](std::size_t done, std::size_t total) { progress.show("lines mutated", done, total); });
    }
    if (!reproducers_.empty()) write_reproducers(report, reproducers_);
    return emit_findings(report, request.format, request.style);
  }

  /// Lints a check file that FileCheck refuses to run. A missing colon is often the very reason why FileCheck finds no
  /// directive.
  [[nodiscard]] std::optional<int> run_refused(const RefusedRequest& request) {
    if (grades()) return std::nullopt;
    report::FindingsReport report{.files = 1};
    report.add({checks::rules::apply_rules(request.checks, {{request.options}},
                                           rules_.selection(rules_.config_for(request.checks.name())), {})});
    if (report.findings.empty()) return std::nullopt;
    report.notes.push_back(
        std::string{"FileCheck refuses these files, so only the rules that need no output were run: "} +
        request.error.what() + ".");
    return emit_findings(report, request.format, request.style);
  }

 private:
  /// Lint's findings are shown too, since a dead check is often why a bad output gets through. They do not count.
  [[nodiscard]] int run_graded(const PairRequest& request) {
    if (!request.pair.input().name().empty() || wants_mutants_ || old_path_ || request.format == Format::Sarif)
      throw checks::UserError(
          "--must-pass and --must-fail cannot go with --input-file, --mutate, --old-checks or --format=sarif");
    const semantics::Source& checks = request.pair.draft().saved();
    report::FindingsReport report{.files = 1, .graded = grade(request, good_, bad_)};
    report.add({checks::rules::apply_rules(checks, {{request.pair.file().options}},
                                           rules_.selection(rules_.config_for(checks.name())), {})});
    emit_findings(report, request.format, request.style);
    return std::ranges::all_of(report.graded, &report::GradedOutput::is_right) ? status::success : status::failure;
  }

  std::vector<std::string> good_;
  std::vector<std::string> bad_;
  RuleOptions rules_;
  std::string reproducers_;
  std::optional<std::string> old_path_;
  bool wants_mutants_ = false;
};

}  // namespace

Command audit_command() {
  const auto command = std::make_shared<AuditCommand>();
  return on_pair(
      {.name = "audit",
       .title = "find checks that pass by luck, with the output to prove it",
       .description = "Finds what is wrong with a test that passes: checks that never run, cannot fail, or pass by "
                      "luck. Each dead check is mended in memory and run. Exits with 1 if it has findings.",
       .example = "opt -S test.ll | whycheck audit test.ll --reproducers out",
       .options = command->options(),
       .formats = {Format::Text, Format::Short, Format::Json, Format::Html, Format::Sarif}},
      {.run = [command](const PairRequest& request) { return command->run(request); },
       .needs_input = [command] { return !command->grades(); },
       .run_refused = [command](const RefusedRequest& request) { return command->run_refused(request); }});
}

}  // namespace cli
