#include "cli/drop_in/own_filecheck.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "command_line/words.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace cli {
namespace {

/// Takes out the flags that only the drop-in knows, and tells whether there were any.
bool drop_our_flags(std::vector<std::string>& words) {
  const std::size_t count = words.size();
  for (auto word = words.begin(); word != words.end();) {
    const std::string_view flag = std::string_view{*word}.substr(word->starts_with("--") ? 1 : 0);
    const bool has_next = flag == "-filecheck-version" && word + 1 != words.end();
    const bool is_ours = flag == "-explain" || flag.starts_with("-explain=") || flag.starts_with("-filecheck-version");
    word = is_ours ? words.erase(word, word + (has_next ? 2 : 1)) : word + 1;
  }
  return words.size() < count;
}

std::string as_filecheck_opts(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    for (const char c : word)
      text.append(std::string_view{" \t\n\"'\\"}.find(c) != std::string_view::npos ? "\\" : "") += c;
    text += ' ';
  }
  return text;
}

/// A pipe such as `<(opt a.ll)` cannot be read twice, so its bytes go to a file among the recordings.
void replace_pipe(std::vector<std::string>& arguments, const std::string& path, std::string_view bytes,
                  const char* role) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISFIFO(status.st_mode)) return;
  const std::string copy =
      std::string{os::environment(suite::record_folder_variable)} + "/" + std::to_string(getpid()) + role;
  unlink(copy.c_str());
  os::write_new_file(copy, bytes);
  for (std::string& word : arguments) {
    if (word == path || word.ends_with("=" + path)) word.replace(word.size() - path.size(), path.size(), copy);
  }
}

}  // namespace

OwnFileCheck::OwnFileCheck()
    : program_(os::environment(suite::own_filecheck_variable)),
      release_(os::environment(suite::own_release_variable)) {}

bool OwnFileCheck::is_23_or_later() const { return release_.size() == 2 && release_ >= "23"; }

int OwnFileCheck::ask(std::vector<std::string> arguments, const suite::Recording& recording,
                      const std::string& input_path) const {
  drop_our_flags(arguments);
  os::Launch launch{.listen = os::Listen::Passing};
  if (std::vector<std::string> words = command_line::split_words(os::environment("FILECHECK_OPTS"));
      drop_our_flags(words))
    launch.changed_environment["FILECHECK_OPTS"] = as_filecheck_opts(words);
  // The program may be another copy of the drop-in, which must neither record nor ask.
  launch.changed_environment[suite::record_folder_variable] = "";
  launch.changed_environment[suite::own_filecheck_variable] = "";
  if (recording.input) replace_pipe(arguments, input_path, *recording.input, ".piped-input");
  if (recording.checks) replace_pipe(arguments, recording.check_path, *recording.checks, ".piped-checks");
  if (recording.input && input_path == "-") launch.input = *recording.input;
  if (recording.checks && recording.check_path == "-") launch.input = *recording.checks;
  launch.words = std::move(arguments);
  launch.words.emplace(launch.words.begin(), program_);
  const std::optional<int> status = os::run(std::move(launch)).status;
  // It has crashed, which `not` tells from an ordinary failure.
  if (!status) std::abort();
  return *status;
}

}  // namespace cli
