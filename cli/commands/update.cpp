#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/options/state.hpp"
#include "cli/run/run_report.hpp"
#include "outputs/function.hpp"
#include "report/error.hpp"
#include "report/json_parts.hpp"
#include "report/patch.hpp"
#include "report/witness.hpp"
#include "report/wording.hpp"
#include "semantics/printable.hpp"
#include "suite/patch_path.hpp"
#include "suite/replace_file.hpp"
#include "suite/update.hpp"

namespace cli {
namespace {

using suite::Update;
using Result = Update::Result;

struct UpdateOutcome {
  std::string file;
  std::string_view result;
  std::string message;
  std::string patch;
  std::optional<checks::UserError> error;
};

checks::UserError error_for(const Update& update) {
  if (update.refusal) return *update.refusal;
  const suite::Failure& failure = *update.failure;
  std::string message = describe(failure);
  message.pop_back();
  if (update.new_text != update.old_text) {
    message.insert(0, "with the new checks in it, a RUN line fails: ");
  } else if (failure.run_line) {
    message.insert(0, fmt::format("the RUN line on line {} fails: ", failure.run_line->value()));
  }
  checks::UserError error{message, "tool-failed"};
  error.output = failure.output;
  if (failure.culprit && checks::is_negated(failure.culprit->words) &&
      checks::names_filecheck(*checks::program_of(failure.culprit->words))) {
    return checks::UserError{"it has a FileCheck under `not`, for which no checks can be generated", "tool-failed"};
  }
  return error;
}

std::string caveat(const Update& update) {
  std::string text;
  if (!update.first->kept.empty() && update.result == Result::Stale)
    text += fmt::format("; kept {} of output outside {}", report::wording::counted(update.first->kept.size(), "check"),
                        update.functions == 1 ? "it" : "them");
  if (update.first->text_lines > 0)
    text += fmt::format("; {} outside any function {} checked as text",
                        report::wording::counted(update.first->text_lines, "line"),
                        update.first->text_lines == 1 ? "is" : "are");
  if (!update.first->added_prefixes.empty())
    text += fmt::format("; the RUN lines differ outside the functions, so they got the prefixes {}",
                        fmt::join(update.first->added_prefixes, ", "));
  if (!update.verified->still_failing.empty())
    text += fmt::format("; the checks of `{}` were left out, and still fail",
                        fmt::join(update.verified->still_failing, "`, `"));
  if (const std::vector<checks::Witness>& witnesses = update.verified->witnesses; !witnesses.empty()) {
    text += fmt::format("; this gives up what {} caught. {}",
                        report::wording::counted(witnesses.size(), "hand-written check"),
                        report::describe(witnesses.front()));
    text.pop_back();
  }
  return text;
}

class UpdateCommand {
 public:
  Options options() {
    checks::generate::Options& asked = request_.options;
    std::vector<std::string> formats;
    std::ranges::transform(outputs::formats(), std::back_inserter(formats),
                           [](const outputs::Format& format) { return std::string{format.name}; });
    const auto repeated = [](std::string_view name, std::string placeholder, std::string_view help,
                             std::vector<std::string>& list) {
      return Option{name, std::move(placeholder), help,
                    Option::Text{[&list](const std::string& value) { list.push_back(value); }}};
    };
    Options table{
        repeated("function", "NAME", "update only this function; may be repeated", asked.functions),
        repeated("filter", "REGEX", "check only the lines of a function that match; may be repeated", asked.filters),
        repeated("filter-out", "REGEX", "do not check the lines that match", asked.filters_out),
        repeated("filter-out-after", "REGEX", "do not check the lines after the first that matches",
                 asked.filters_out_after),
        list_option("prefixes", "A,B", "generate only these prefixes, and leave the others' checks alone",
                    asked.prefixes),
        choice_option("as", formats, "the output's format (default: told from the output)",
                      [&asked, formats](std::size_t index) { asked.format = formats.at(index); }),
        switch_option("failed", "update the generated tests that `run` has listed as failing", only_failed_)};
    table.insert(
        table.end(),
        {switch_option("check", "change nothing; print the patch, and exit with 1 if there is one", only_checks_),
         switch_option("force",
                       "also replace checks that were written by hand, or that a RUN line reads which did not run",
                       request_.force)});
    std::ranges::move(lit_.table(), std::back_inserter(table));
    std::ranges::move(state_.table(), std::back_inserter(table));
    return table;
  }

  int run(const CommandLine& request) {
    request_.keeps_scope = only_checks_;
    std::vector<UpdateOutcome> outcomes;
    for (const Update& update : plan(request)) outcomes.push_back(carry_out(update));
    if (outcomes.empty() && only_failed_)
      throw checks::UserError{"none of the listed failures has checks that `update` generated", "no-tests",
                              "`whycheck review` takes any checks."};
    if (outcomes.empty()) {
      checks::UserError error{"no test there has generated checks", "no-tests"};
      error.hint = "In a folder, only tests that whycheck has generated are updated. To start on a test, name it.";
      throw error;
    }
    if (request.format == Format::Json) {
      emit(report::json::document({{"tests", report::json::array_of(outcomes, fields_of)}}));
    } else {
      for (const UpdateOutcome& outcome : outcomes) show(outcome, request.style());
    }
    const auto has = [&](std::string_view result) {
      return std::ranges::count(outcomes, result, &UpdateOutcome::result) > 0;
    };
    return has("stale") || has("refused") || (!has("updated") && !has("unchanged")) ? status::failure : status::success;
  }

 private:
  [[nodiscard]] std::vector<Update> plan(const CommandLine& request) const {
    const os::HeldSignals signals;
    Progress progress;
    suite::lit::Settings settings = lit_.settings(request.invocation, signals, progress);
    if (std::vector<std::string> notes; !only_failed_)
      return suite::plan_updates(state_.selection(request, lit_, notes), settings, request_, !only_checks_);
    std::vector<Update> updates;
    for (const suite::TestGroup& group : state_.listed(request, lit_).groups)
      std::ranges::move(suite::plan_updates(group.selection, settings, request_, !only_checks_, group.tests),
                        std::back_inserter(updates));
    return updates;
  }

  [[nodiscard]] UpdateOutcome carry_out(const Update& update) const {
    const std::string file = shown_path(update.file);
    const auto refused = [&](const checks::UserError& error) {
      return UpdateOutcome{file, "refused", error.what(), "", error};
    };
    switch (update.result) {
      case Result::Fresh: return {file, "unchanged", "its checks are up to date" + caveat(update)};
      case Result::Skipped: return {file, "skipped", "lit does not support it here, so it was not updated"};
      case Result::Refused: return refused(error_for(update));
      case Result::Stale: break;
    }
    if (only_checks_)
      return {file, "stale", "its checks are out of date",
              report::make_patch(suite::patch_path(file), update.old_text, update.new_text)};
    try {
      suite::write_checks(update.file, update.verified->text,
                          request_.force ? suite::Untried::Allow : suite::Untried::Refuse);
    } catch (const checks::UserError& error) {
      return refused(error);
    }
    return {file, "updated",
            "wrote checks for " +
                (update.functions > 0 ? report::wording::counted(update.functions, "function") : "the whole output") +
                caveat(update)};
  }

  /// Standard output is the patch and nothing else.
  static void show(const UpdateOutcome& outcome, const report::Style& style) {
    emit_patch(outcome.patch, style);
    if (!outcome.error) {
      print(Stream::Error,
            fmt::format("{}: {}\n", semantics::printable(outcome.file), semantics::printable(outcome.message)));
      return;
    }
    checks::UserError error{outcome.file + " was left as it is: " + outcome.message};
    error.hint = outcome.error->hint;
    error.output = outcome.error->output;
    print(Stream::Error, report::render_error(error, "error", style_for(Stream::Error, std::nullopt)));
  }

  static report::json::Json fields_of(const UpdateOutcome& outcome) {
    return {{"file", outcome.file},
            {"result", outcome.result},
            {"message", outcome.message},
            {"code", report::json::text_or_null(outcome.error ? outcome.error->code : "")},
            {"hint", report::json::text_or_null(outcome.error ? outcome.error->hint : "")},
            {"patch", report::json::text_or_null(outcome.patch)}};
  }

  LitOptions lit_;
  checks::generate::Request request_;
  StateOptions state_;
  bool only_checks_ = false;
  bool only_failed_ = false;
};

}  // namespace

Command update_command() {
  const auto command = std::make_shared<UpdateCommand>();
  return {.name = "update",
          .title = "generate strict checks from a test's output",
          .usage = "TEST... [FLAGS] [-- LIT_ARGS]",
          .description =
              "Runs each test's RUN lines through lit, and writes checks for each function in their output. A renaming "
              "passes them, and any other change fails. They are verified before they are written. Exits with 1 if a "
              "test is refused.",
          .example = "whycheck update test/fold.ll --function=add_zero",
          .options = command->options(),
          .takes = Takes::PathsAndWordsForLit,
          .run = [command](const CommandLine& line) { return command->run(line); }};
}

}  // namespace cli
