#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/findings_report.hpp"
#include "cli/patch_path.hpp"
#include "cli/render/findings.hpp"
#include "cli/render/patch.hpp"
#include "cli/replace_file.hpp"
#include "cli/suite_flags.hpp"
#include "semantics/encoding.hpp"
#include "semantics/find.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
using semantics::Source;

struct LintedFile {
  fs::path path;
  bool is_named = false;  ///< On the command line, and not only found in a folder.
  bool was_read = false;
  suite::Review review;
  std::vector<suite::Reviewed> fixed;
  std::string patch;
  std::string fault;
};

class LintCommand {
 public:
  std::vector<Flag> flags() {
    std::vector<Flag> table = rules_.table();
    table.insert(
        table.end(),
        {command_line::switch_flag("fix", "mend in place the findings that have only one reading", wants_fix_),
         command_line::switch_flag("diff", "print what --fix would change as a patch, and write nothing", wants_diff_),
         command_line::switch_flag("list-rules", "list the rules, and stop", wants_list_), jobs_flag(jobs_)});
    return table;
  }

  int run(const PlainRequest& request) {
    if (wants_list_) {
      emit(request.format == Format::Json ? json::render_rules() : render_rules());
      return status::success;
    }
    if (request.paths.empty()) throw no_path_error();
    selection_ = rules_.selection();
    FindingsReport report{.notes = rules_.notes_without_output()};
    if (wants_diff_ && request.format != Format::Text && request.format != Format::Json)
      throw UserError("--diff needs --format=text or --format=json");
    if (wants_diff_) report.patch.emplace();
    std::vector<LintedFile> files = list(request.paths, report);
    {
      Progress progress;
      const auto show = [&](std::size_t done, std::size_t total) { progress.show("files read", done, total); };
      suite::for_each_index(files.size(), threads_for(jobs_), show,
                            [&](std::size_t index) { lint_file(files[index]); });
    }
    std::vector<suite::Review> reviews;
    for (LintedFile& file : files) {
      report.files += file.was_read ? 1 : 0;
      if (!file.fault.empty()) report.unreadable.push_back({file.path, file.fault});
      for (suite::Reviewed& each : file.fixed) report.fixed.push_back({file.path, std::move(each)});
      reviews.push_back(std::move(file.review));
      if (report.patch) *report.patch += file.patch;
    }
    report.add(std::move(reviews));
    return emit_findings(report, request.format, request.style);
  }

 private:
  static std::vector<LintedFile> list(const std::vector<std::string>& paths, FindingsReport& report) {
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
    const bool is_binary = text.substr(0, 4096).find('\0') != std::string_view::npos &&
                           semantics::find(text, "RUN:") == std::string_view::npos;
    if (is_binary || (text.find('\n') == std::string_view::npos && text.find('\r') != std::string_view::npos)) {
      using namespace std::string_view_literals;
      if (file.is_named || text.find("C\0H\0E\0C\0K"sv) != std::string_view::npos ||
          text.find("CHECK") != std::string_view::npos)
        file.fault = encoding_hint(saved);
      if (file.is_named && file.fault.empty()) file.fault = "it is not text";
      return;
    }
    file.was_read = true;
    file.review = suite::review(saved, {}, selection_, {});
    if (wants_diff_ || (wants_fix_ && file.path != "-")) fix(saved, file);
  } catch (const std::system_error& error) {
    file.fault = error.code().message();
  } catch (const std::exception&) {
    file.fault = current_error().what();
  }

  /// A check that one mend wakes can have a fault of its own, so this goes on until nothing is left to mend.
  void fix(const Source& saved, LintedFile& file) const {
    constexpr int most_rounds = 8;
    std::string text{saved.text()};
    suite::Review review = file.review;
    std::vector<suite::Reviewed> fixed;
    for (int round = 0; round < most_rounds; ++round) {
      std::vector<oracle::Splice> splices;
      std::set<semantics::Line> lines;
      for (const suite::Reviewed& each : review.findings) {
        if (!each.finding.mend.is_sure || !lines.insert(each.finding.line).second) continue;
        std::ranges::copy(each.finding.mend.splices, std::back_inserter(splices));
        fixed.push_back(each);
      }
      if (splices.empty()) break;
      text = oracle::spliced(text, std::move(splices));
      review = suite::review({saved.name(), text}, {}, selection_, {});
    }
    if (fixed.empty()) return;
    if (wants_diff_) {
      file.patch = make_patch(patch_path(saved.name()), saved.text(), text);
      return;
    }
    replace_file(file.path, text, saved.text());
    file.review = std::move(review);
    file.fixed = std::move(fixed);
  }

  RuleFlags rules_;
  oracle::audit::Selection selection_;
  std::size_t jobs_ = 0;
  bool wants_fix_ = false;
  bool wants_diff_ = false;
  bool wants_list_ = false;
};

}  // namespace

int lint(const Invocation& invocation) {
  LintCommand command;
  return run_plain(invocation, {.arguments = "PATH... [FLAGS]",
                                .summary = "Finds checks that never run or cannot fail, in files and folders. It runs "
                                           "no tool, and reads the prefixes from\n"
                                           "RUN lines. Exits with 1 if it has findings.\n\n"
                                           "example: whycheck lint test --disable=variable-leak\n",
                                .flags = command.flags(),
                                .run = [&](const PlainRequest& request) { return command.run(request); },
                                .takes = Takes::Paths,
                                .formats = {Format::Text, Format::Json, Format::Html, Format::Sarif}});
}

}  // namespace cli
