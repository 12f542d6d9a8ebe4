#include "checks/accept/accept.hpp"

#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/options/patch_target.hpp"
#include "report/json_parts.hpp"
#include "report/patch.hpp"
#include "report/review/review.hpp"
#include "report/wording.hpp"

namespace cli {
namespace {

using checks::accept::Hunk;
using report::json::Json;

struct Acceptance {
  std::string_view result;
  std::string message;
  std::vector<Hunk> hunks;
  std::optional<checks::ApprovedText> text;
};

Acceptance find_acceptance(const PairRequest& request, bool force) try {
  const checks::Pair& pair = request.pair;
  const semantics::Source& test = pair.draft().saved();
  const std::vector<checks::Reader> calls{{pair.file().options, pair.saved_input().text()}};
  Acceptance found{.hunks = checks::accept::find_hunks(test, calls, request.deadline)};
  if (found.hunks.empty()) return {"passing", "FileCheck passes already, so there is nothing to accept."};
  found.text = checks::accept::approve(test, calls, PatchTarget::readers_elsewhere(request), found.hunks,
                                       std::vector(found.hunks.size(), true), request.deadline);
  const std::string concessions = report::describe_concessions(found.hunks);
  const bool needs_force = !force && !concessions.empty();
  found.result = needs_force ? "needs-force" : "accepted";
  found.message = needs_force ? "This patch makes the checks pass, but gives up something that the test was for. " +
                                    concessions + " If the output is right, add --force."
                              : fmt::format("With {}, the checks follow this output. {}",
                                            report::wording::counted(found.hunks.size(), "edit"), concessions);
  return found;
} catch (const checks::UserError& error) {
  if (error.code == "timeout" || error.code == "encoding") throw;
  return {error.code == "generated" ? "generated" : "no-edit",
          fmt::format("Nothing was accepted: {}. {}", error.what(), error.hint)};
}

class AcceptCommand {
 public:
  Options options() {
    return target_.table(
        "also give up a NOT, a function or a hand-written check, or edit checks that other RUN lines share");
  }

  [[nodiscard]] int run(const PairRequest& request) const {
    target_.validate(request);
    Acceptance found = find_acceptance(request, target_.force);
    const bool is_accepted = found.result == "accepted";
    const bool is_held_back = is_accepted && target_.holds_back(request, *found.text);
    const std::set<checks::RunLine> untried = found.text ? found.text->untried() : std::set<checks::RunLine>{};
    found.message = semantics::trim_right(found.message);
    if (!untried.empty())
      found.message += fmt::format(
          " Other RUN lines read these checks too ({}), and were not tried; `whycheck review` tries them all.",
          report::wording::listed(untried));
    if (is_held_back) found.message += " So nothing was written; to write it all the same, add --force.";
    const std::string written = is_accepted && !is_held_back && found.text ? target_.write(request, *found.text) : "";
    found.message += written;
    const std::string patch =
        found.text ? report::make_patch(request.pair.patch_path(), found.text->before(), found.text->after()) : "";
    if (request.format == Format::Json) {
      emit(report::json::document({{"result", found.result},
                                   {"message", found.message},
                                   {"written", !written.empty()},
                                   {"patch", report::json::text_or_null(is_accepted ? patch : "")},
                                   {"forced_patch", report::json::text_or_null(is_accepted ? "" : patch)},
                                   {"gives_up", report::json::concessions_of(found.hunks)},
                                   {"shared_with", report::json::own_lines_of(untried)},
                                   {"shared_with_tests", report::json::other_tests_of(untried)}}));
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
