#include "cli/commands/commands.hpp"
#include "cli/options/pair_command.hpp"
#include "cli/options/rules.hpp"
#include "cli/progress.hpp"

namespace cli {
namespace {

class AuditCommand {
 public:
  Options options() {
    Options table = rules_.table();
    table.insert(
        table.end(),
        {reproducers_option(reproducers_),
         switch_option("mutate", "delete, change and swap output lines, and say which go unnoticed", wants_mutants_)});
    return table;
  }

  [[nodiscard]] int run(const PairRequest& request) {
    const checks::Pair& pair = request.pair;
    const checks::rules::Selection selection = rules_.selection(rules_.config_for(pair.draft().saved().name()));
    const bool passes = pair.draft().passes(pair.input().text(), semantics::with_grace(request.deadline));
    report::FindingsReport report{.files = 1};
    report.add(
        {checks::rules::apply_rules(pair.draft().saved(), {{pair.file().options, [&] { return pair.saved_input(); }}},
                                    selection, request.deadline - semantics::Clock::now())});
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
  RuleOptions rules_;
  std::string reproducers_;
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
       .run_refused = [command](const RefusedRequest& request) { return command->run_refused(request); }});
}

}  // namespace cli
