#include "checks/fix/fix.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/patch_target.hpp"
#include "report/pair/json.hpp"
#include "report/patch.hpp"
#include "report/wording.hpp"

namespace cli {
namespace {

using Outcome = checks::Fix::Outcome;

class FixCommand {
 public:
  Options options() {
    return target_.table("also repair where that could hide a bug, or where other RUN lines share the checks");
  }

  [[nodiscard]] int run(const PairRequest& request) const {
    const checks::Pair& pair = request.pair;
    target_.validate(request);
    const auto deadline = request.deadline;
    const oracle::Explanation explanation = oracle::find_pitfall(pair.file(), pair.input(), deadline);
    const std::vector<checks::Reader> elsewhere = explanation.verdict == oracle::Verdict::Pitfall
                                                      ? PatchTarget::readers_elsewhere(request)
                                                      : std::vector<checks::Reader>{};
    const checks::Fix fix =
        checks::find_fix({pair.draft(), pair.input(), explanation, elsewhere, target_.force, deadline});

    const bool repaired = fix.outcome == Outcome::Repaired;
    const bool held_back = repaired && target_.holds_back(request, *fix.text);
    const std::string written = repaired && !held_back ? target_.write(request, *fix.text) : "";

    std::string message = report::wording::describe(pair, fix, explanation);
    if (const std::string note = fix.outcome == Outcome::Mismatch ? pair.encoding_note() : ""; !note.empty())
      message += " " + note;
    if (const auto objection = checks::objection_to_file(pair.draft().saved());
        objection && fix.outcome == Outcome::NoRepair)
      message = std::string{"Nothing was repaired, since "} + objection->error().what() + ".";
    if (held_back) message += " So nothing was written; once you have tried those, add --force.";
    message += written;
    if (request.format == Format::Json) {
      emit(report::json::render(pair, fix, message, !written.empty()));
    } else {
      const bool has_patch = fix.text && (repaired || fix.outcome == Outcome::NeedsForce);
      show_patch_and_message(
          request, has_patch ? report::make_patch(pair.patch_path(), fix.text->before(), fix.text->after()) : "",
          repaired, message);
    }
    return (repaired && !held_back) || fix.outcome == Outcome::Passing ? status::success : status::failure;
  }

 private:
  PatchTarget target_;
};

}  // namespace

Command fix_command() {
  const auto command = std::make_shared<FixCommand>();
  return on_pair(
      {.name = "fix",
       .title = "repair a pitfall, with a patch that has been tried",
       .description = "Prints a patch that repairs a pitfall. The repair leaves the checks no weaker, and was right "
                      "all along: it passes on this input, and on the input without what misled FileCheck. A mismatch "
                      "is never repaired. Exits with 0 if the file is repaired or passes already, and else with 1.",
       .example = "opt -S test.ll | whycheck fix test.ll --write",
       .options = command->options()},
      {[command](const PairRequest& request) { return command->run(request); }});
}

}  // namespace cli
