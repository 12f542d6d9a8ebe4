#include "cli/findings_report.hpp"
#include "cli/pair_command.hpp"
#include "cli/progress.hpp"

namespace cli {
namespace {

class AuditCommand {
 public:
  std::vector<Flag> flags() {
    std::vector<Flag> table = rules_.table();
    table.insert(table.end(),
                 {reproducers_flag(reproducers_),
                  command_line::switch_flag(
                      "mutate", "delete, change and swap output lines, and say which go unnoticed", wants_mutants_)});
    return table;
  }

  [[nodiscard]] int run(const Request& request) const {
    const Pair& pair = request.pair;
    const oracle::audit::Selection selection = rules_.selection();
    const bool passes = pair.draft().passes(pair.input().text(), semantics::with_grace(request.deadline));
    FindingsReport report{.files = 1};
    report.add({suite::review(pair.draft().saved(), {{pair.file().options, [&] { return pair.saved_input(); }}},
                              selection, request.deadline - semantics::Clock::now())});
    if (!passes) {
      report.notes.emplace_back(
          "FileCheck fails on this input, so only the rules that need no output were run. `whycheck explain` says why "
          "it fails.");
      if (std::string hint = pair.encoding_note(); !hint.empty()) report.notes.push_back(std::move(hint));
    } else if (wants_mutants_) {
      Progress progress;
      oracle::audit::Subject subject{pair.draft(), pair.saved_input(), pair.input(), selection, request.deadline};
      report.mutants =
          mutate(subject, [&](std::size_t done, std::size_t total) { progress.show("lines mutated", done, total); });
    }
    request.watchdog.stop();
    if (!reproducers_.empty()) report.write_reproducers(reproducers_);
    return emit_findings(report, request.format, request.style);
  }

  /// A missing colon is often the very reason why FileCheck finds no directive.
  [[nodiscard]] std::optional<int> run_refused(const RefusedRequest& request) const {
    FindingsReport report{.files = 1};
    report.add({suite::review(request.checks, {{request.options}}, rules_.selection(), {})});
    if (report.findings.empty()) return std::nullopt;
    report.notes.push_back(
        std::string{"FileCheck refuses these files, so only the rules that need no output were run: "} +
        request.error.what() + ".");
    return emit_findings(report, request.format, request.style);
  }

 private:
  RuleFlags rules_;
  std::string reproducers_;
  bool wants_mutants_ = false;
};

}  // namespace

int audit(const Invocation& invocation) {
  AuditCommand command;
  return run_on_pair(invocation,
                     {.summary = "Finds what is wrong with a test that passes: checks that never run, cannot fail, or "
                                 "pass by luck. Each dead\n"
                                 "check is mended in memory and run. Exits with 1 if it has findings.\n\n"
                                 "example: opt -S test.ll | whycheck audit test.ll --reproducers out\n",
                      .flags = command.flags(),
                      .run = [&](const Request& request) { return command.run(request); },
                      .formats = {Format::Text, Format::Json, Format::Html, Format::Sarif},
                      .run_refused = [&](const RefusedRequest& request) { return command.run_refused(request); }});
}

}  // namespace cli
