#include "suite/project/changed_lines.hpp"

#include <boost/algorithm/string/split.hpp>

#include "checks/user_error.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "semantics/lines.hpp"

namespace suite {
namespace {

std::vector<std::string> nul_ended_words(const std::string& text) {
  std::vector<std::string> words;
  boost::split(words, text, [](char c) { return c == '\0'; });
  words.pop_back();
  return words;
}

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace

ChangedLines::ChangedLines(const std::filesystem::path& folder, const std::string& revision) : root_(folder) {
  root_ = os::real_path(first_line(git({"rev-parse", "--show-toplevel"},
                                       "--changed needs a git repository, and '" + folder.native() + "' is in none")));
  const bool has_commit = !git({"rev-list", "--max-count=1", "--all"}, "git cannot list the commits").empty();
  const bool is_first_commit = !has_commit && revision == "HEAD";
  for (std::string& name :
       nul_ended_words(git({"ls-files", "-z", "--others", "--exclude-standard", is_first_commit ? "--cached" : "--"},
                           "git cannot list the files")))
    new_.insert(std::move(name));
  if (is_first_commit) return;
  const std::string commit =
      first_line(git({"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}"},
                     "'" + revision + "' is neither a path nor a commit that git knows"));
  base_ = first_line(git({"merge-base", commit, "HEAD"},
                         "git finds no commit that HEAD and '" + revision + "' share; is the clone shallow?"));
  // Each change is a letter and a name, or for a rename, R and both names.
  const std::vector<std::string> words = nul_ended_words(
      git({"diff", "--name-status", "-z", "--find-renames", base_, "--"}, "git cannot compare the files"));
  for (std::size_t at = 0; at + 1 < words.size(); at += 2) {
    const std::string& old_name = words[at + 1];
    if (words[at] == "A") {
      new_.insert(old_name);
    } else {
      if (words[at].starts_with('R')) ++at;
      old_names_[words.at(at + 1)] = old_name;
    }
  }
}

std::vector<std::filesystem::path> ChangedLines::files() const {
  std::vector<std::filesystem::path> all;
  all.reserve(new_.size() + old_names_.size());
  for (const std::string& name : new_) all.push_back(root_ / name);
  for (const auto& [name, old_name] : old_names_) all.push_back(root_ / name);
  return all;
}

std::set<semantics::Line> ChangedLines::among(const std::filesystem::path& file,
                                              std::set<semantics::Line> lines) const {
  const std::string name = name_of(file);
  if (new_.contains(name) || name.starts_with("../")) return lines;
  const auto old_name = old_names_.find(name);
  if (old_name == old_names_.end()) return {};
  const std::string patch =
      git({"diff", "--unified=0", "--inter-hunk-context=0", "--text", "--no-color", "--no-ext-diff", "--no-textconv",
           "--find-renames", base_, "--", old_name->second, name},
          "git cannot compare '" + name + "'");
  std::set<semantics::Line> changed;
  for (std::string_view header : semantics::lines_of(patch)) {
    // As in `@@ -7,2 +9,3 @@`. A count of 1 is left out.
    if (!header.starts_with("@@ ")) continue;
    header.remove_prefix(header.find('+') + 1);
    std::size_t first = 0;
    std::size_t count = 1;
    semantics::consume_number(header, first);
    if (semantics::consume(header, ",")) semantics::consume_number(header, count);
    changed.insert(lines.lower_bound(semantics::Line{first}), lines.lower_bound(semantics::Line{first + count}));
  }
  return changed;
}

std::optional<std::string> ChangedLines::old_text(const std::filesystem::path& file) const {
  const auto old_name = old_names_.find(name_of(file));
  if (old_name == old_names_.end()) return std::nullopt;
  return git({"cat-file", "blob", base_ + ":" + old_name->second}, "git cannot show '" + old_name->second + "'");
}

std::string ChangedLines::name_of(const std::filesystem::path& file) const {
  return std::filesystem::weakly_canonical(absolute(file)).lexically_relative(root_);
}

std::string ChangedLines::git(std::vector<std::string> words, const std::string& failure) const try {
  words.insert(words.begin(), {"git", "--literal-pathspecs", "-C", root_});
  os::Launch launch{
      .words = std::move(words), .changed_environment = {{"GIT_DIFF_OPTS", ""}}, .listen = os::Listen::ToOutput};
  // A hook in a linked worktree gets GIT_DIR alone, with which git takes any folder for the top of the work tree.
  if (os::environment("GIT_WORK_TREE").empty()) launch.changed_environment["GIT_DIR"].reset();
  os::Finished finished = os::run(std::move(launch));
  if (finished.status != 0) throw checks::UserError(failure, "git-failed");
  return std::move(finished.output);
} catch (const std::system_error& error) {
  throw checks::UserError("--changed cannot run git: " + error.code().message(), "git-failed");
}

}  // namespace suite
