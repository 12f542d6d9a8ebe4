#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "checks/rules/lint/mends.hpp"
#include "cli/commands/commands.hpp"
#include "cli/options/lit.hpp"
#include "cli/options/rules.hpp"
#include "cli/options/scope.hpp"
#include "report/findings/findings.hpp"
#include "report/patch.hpp"
#include "semantics/encoding.hpp"
#include "semantics/find.hpp"
#include "suite/patch_path.hpp"
#include "suite/replace_file.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
using semantics::Source;

struct LintedFile {
  fs::path path;
  bool is_named = false;  ///< It was named on the command line, and not just found in a folder.
  const suite::Config* config = nullptr;
  bool was_read = false;
  std::size_t in_baseline = 0;
  checks::rules::FileFindings review;
  std::vector<checks::rules::QuotedFinding> fixed;
  std::string patch;
  std::string fault;
};

class LintCommand {
 public:
  Options options() {
    Options table = rules_.table();
    std::ranges::move(scope_.table(), std::back_inserter(table));
    table.insert(table.end(),
                 {switch_option("fix", "mend in place the findings that have only one reading", wants_fix_),
                  switch_option("diff", "print what --fix would change as a patch, and write nothing", wants_diff_),
                  switch_option("list-rules", "list the rules, and stop", wants_list_), jobs_option(jobs_)});
    return table;
  }

  int run(const CommandLine& request) {
    if (wants_list_) {
      emit(request.format == Format::Json ? report::json::render_rules() : report::render_rules());
      return status::success;
    }
    if (request.paths.empty() && !scope_.asks_for_changes()) throw no_path_error();
    const std::vector<std::string> paths = request.paths.empty() ? std::vector<std::string>{"."} : request.paths;
    rules_.check_names();
    scope_.prepare(paths.front());
    report::FindingsReport report{.notes = rules_.notes_without_output()};
    if (wants_diff_ && request.format != Format::Text && request.format != Format::Json)
      throw checks::UserError("--diff needs --format=text or --format=json");
    if (wants_diff_) report.patch.emplace();
    std::vector<LintedFile> files = list(paths, report);
    for (LintedFile& file : files) file.config = &rules_.config_for(file.path);
    std::erase_if(files, [&](const LintedFile& file) { return scope_.excludes(file.path, *file.config); });
    {
      Progress progress;
      const auto show = [&](std::size_t done, std::size_t total) { progress.show("files read", done, total); };
      suite::for_each_index(files.size(), threads_for(jobs_), show,
                            [&](std::size_t index) { lint_file(files[index]); });
    }
    std::vector<checks::rules::FileFindings> reviews;
    for (LintedFile& file : files) {
      report.files += file.was_read ? 1 : 0;
      report.in_baseline += file.in_baseline;
      if (!file.fault.empty()) report.unreadable.push_back({file.path, file.fault});
      for (checks::rules::QuotedFinding& each : file.fixed) report.fixed.push_back({file.path, std::move(each)});
      reviews.push_back(std::move(file.review));
      if (report.patch) *report.patch += file.patch;
    }
    scope_.finish(std::move(reviews), report);
    return emit_findings(report, request.format, request.style());
  }

 private:
  static std::vector<LintedFile> list(const std::vector<std::string>& paths, report::FindingsReport& report) {
    std::vector<LintedFile> files;
    std::set<std::string> seen;
    const auto add = [&](fs::path path, bool is_named) {
      if (paths.size() == 1 || seen.insert(fs::absolute(path).lexically_normal()).second)
        files.push_back({std::move(path), is_named});
    };
    for (const std::string& path : paths) {
      std::error_code unreadable;
      if (!fs::is_directory(path, unreadable)) {
        add(path, true);
        continue;
      }
      suite::Listing listing = suite::list_files(path, [](const fs::path&) { return true; });
      for (fs::path& file : listing.files)
        add(path == "." ? fs::path{file.native().substr(2)} : std::move(file), false);
      std::ranges::move(listing.unreadable, std::back_inserter(report.unreadable));
    }
    return files;
  }

  void lint_file(LintedFile& file) const try {
    const Source saved{shown_name(file.path), os::read_file(file.path)};
    const std::string_view text = saved.text();
    if (suite::is_baseline(text)) return;
    const bool is_binary = text.substr(0, 4096).find('\0') != std::string_view::npos &&
                           semantics::find(text, "RUN:") == std::string_view::npos;
    if (is_binary || (text.find('\n') == std::string_view::npos && text.find('\r') != std::string_view::npos)) {
      using namespace std::string_view_literals;
      const auto has = [&](std::string_view word) { return semantics::contains(text, word); };
      const bool may_be_test = has("C\0H\0E\0C\0K"sv) || has("R\0U\0N\0:"sv) || has("CHECK");
      if (!may_be_test && !file.is_named) return;
      const std::string hint = encoding_hint(saved);
      // A commit hook names every text file, in whatever encoding.
      if (may_be_test) file.fault = hint;
      if (file.is_named && hint.empty()) file.fault = "it is not text";
      return;
    }
    file.was_read = true;
    file.review = checks::rules::apply_rules(saved, {}, rules_.selection(*file.config), {});
    file.in_baseline = scope_.narrow(file.path, file.review.findings);
    if (wants_diff_ || (wants_fix_ && file.path != "-")) fix(saved, file);
  } catch (const std::system_error& error) {
    file.fault = error.code().message();
  } catch (const std::exception&) {
    file.fault = checks::current_error().what();
  }

  void fix(const Source& saved, LintedFile& file) const {
    std::optional<checks::rules::MendedFile> mended =
        mend_file(saved, file.review, rules_.selection(*file.config),
                  [&](std::vector<checks::rules::QuotedFinding>& findings) { scope_.narrow(file.path, findings); });
    if (!mended) return;
    if (wants_diff_) {
      file.patch = report::make_patch(suite::patch_path(saved.name()), saved.text(), mended->text.after());
      return;
    }
    // Lint runs no tool, so no mend has been tried on an output.
    suite::write_checks(file.path, mended->text, suite::Untried::Allow);
    file.review = std::move(mended->remaining);
    file.fixed = std::move(mended->mended);
  }

  RuleOptions rules_;
  ScopeOptions scope_;
  std::size_t jobs_ = 0;
  bool wants_fix_ = false;
  bool wants_diff_ = false;
  bool wants_list_ = false;
};

}  // namespace

Command lint_command() {
  const auto command = std::make_shared<LintCommand>();
  return {.name = "lint",
          .title = "find checks that never run, without running anything",
          .usage = "PATH... [FLAGS]",
          .description =
              "Finds checks that never run or cannot fail, in files and folders. It runs no tool, and reads the "
              "prefixes from RUN lines. Exits with 1 if it has findings.",
          .example = "whycheck lint test --disable=variable-leak",
          .options = command->options(),
          .takes = Takes::Paths,
          .formats = {Format::Text, Format::Short, Format::Json, Format::Html, Format::Sarif},
          .run = [command](const CommandLine& line) { return command->run(line); }};
}

}  // namespace cli
