#include "checks/accept/accept.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "checks/run_lines/run_lines.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/patch_target.hpp"
#include "report/json_parts.hpp"
#include "report/patch.hpp"
#include "report/review/review.hpp"
#include "report/wording.hpp"
#include "semantics/parse/scanner.hpp"

namespace cli {
namespace {

using checks::accept::Hunk;
using report::json::Json;

struct Acceptance {
  std::string_view result;
  std::string message;
  std::vector<Hunk> hunks;
  std::optional<checks::ApprovedText> text;
  std::vector<semantics::Line> shared_with;  ///< The other RUN lines that read the edited checks.
};

std::vector<semantics::Line> runs_that_share(const std::vector<Hunk>& hunks,
                                             const std::vector<checks::OtherRun>& others) {
  std::vector<semantics::Line> lines;
  for (const checks::OtherRun& run : others) {
    const auto is_edited = [&](std::string_view prefix) {
      return std::ranges::any_of(hunks, [&](const Hunk& hunk) { return hunk.prefixes.contains(std::string{prefix}); });
    };
    if (std::ranges::any_of(semantics::parse::check_prefixes(run.options), is_edited)) lines.push_back(run.line);
  }
  return lines;
}

Acceptance find_acceptance(const PairRequest& request, bool force) try {
  const checks::Pair& pair = request.pair;
  const semantics::Source& test = pair.draft().saved();
  const std::vector<checks::OtherRun> others = checks::other_runs(test, pair.file().options);
  std::vector<checks::GateCall> calls{{pair.file().options, pair.saved_input().text()}};
  Acceptance found{.hunks = checks::accept::find_hunks(test, calls, request.deadline)};
  if (found.hunks.empty()) return {"passing", "FileCheck passes already, so there is nothing to accept."};
  found.shared_with = runs_that_share(found.hunks, others);
  for (const checks::OtherRun& run : others) {
    if (checks::Draft{test, run.options}.is_valid()) calls.push_back({run.options, std::nullopt, false});
  }
  found.text =
      checks::accept::approve(test, calls, found.hunks, std::vector(found.hunks.size(), true), request.deadline);
  const std::string concessions = report::describe_concessions(found.hunks);
  const bool needs_force = !force && !concessions.empty();
  found.result = needs_force ? "needs-force" : "accepted";
  found.message = needs_force ? "This patch makes the checks pass, but gives up something that the test was for. " +
                                    concessions + " If the output is right, add --force."
                              : fmt::format("With {}, the checks follow this output. {}",
                                            report::wording::counted(found.hunks.size(), "edit"), concessions);
  return found;
} catch (const checks::UserError& error) {
  if (error.code == "timeout") throw;
  return {error.code == "generated" ? "generated" : "no-edit",
          fmt::format("Nothing was accepted: {}. {}{}", error.what(), error.hint, request.pair.encoding_note())};
}

class AcceptCommand {
 public:
  Options options() {
    return target_.table(
        "also give up a NOT, a function or a hand-written check, or edit checks that other RUN lines share");
  }

  [[nodiscard]] int run(const PairRequest& request) const {
    target_.validate(request);
    // Rewriting every check to suit a misread file would only hide the cause.
    if (const std::string note = request.pair.encoding_note();
        !note.empty() && !request.pair.draft().passes(request.pair.input().text(), request.deadline))
      throw checks::UserError("nothing was accepted", "usage", note);
    Acceptance found = find_acceptance(request, target_.force);
    const bool is_accepted = found.result == "accepted";
    const bool is_held_back = is_accepted && target_.in_place && !found.shared_with.empty() && !target_.force;
    found.message = semantics::trim_right(found.message);
    if (!found.shared_with.empty())
      found.message += fmt::format(
          " Other RUN lines read these checks too ({}), and were not tried; `whycheck review` tries them all.",
          report::wording::listed(found.shared_with));
    if (is_held_back) found.message += " So nothing was written; to write it all the same, add --force.";
    const std::string written = is_accepted && !is_held_back && found.text ? target_.write(request, *found.text) : "";
    found.message += written;
    const std::string patch =
        found.text ? report::make_patch(request.pair.patch_path(), found.text->before(), found.text->after()) : "";
    if (request.format == Format::Json) {
      const auto number = [](semantics::Line line) { return line.value(); };
      emit(report::json::document({{"result", found.result},
                                   {"message", found.message},
                                   {"written", !written.empty()},
                                   {"patch", report::json::text_or_null(is_accepted ? patch : "")},
                                   {"forced_patch", report::json::text_or_null(is_accepted ? "" : patch)},
                                   {"gives_up", report::json::concessions_of(found.hunks)},
                                   {"shared_with", report::json::array_of(found.shared_with, number)}}));
    } else {
      show_patch_and_message(request, patch, is_accepted, found.message);
    }
    return (is_accepted && !is_held_back) || found.result == "passing" ? status::success : status::failure;
  }

 private:
  PatchTarget target_;
};

}  // namespace

Command accept_command() {
  const auto command = std::make_shared<AcceptCommand>();
  return on_pair(
      {.name = "accept",
       .title = "rewrite the checks to follow an output that has changed",
       .description = "Prints a patch that makes the checks follow this output. It changes only the words that "
                      "differ, and never loosens a check. Whether the output is right is for you to judge. Exits "
                      "with 0 if the output is accepted or passes already, and else with 1.",
       .example = "opt -S test.ll | whycheck accept test.ll --write",
       .options = command->options()},
      {[command](const PairRequest& request) { return command->run(request); }});
}

}  // namespace cli
