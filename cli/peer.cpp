#include "cli/peer.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdlib>
#include <system_error>

#include "cli/io.hpp"
#include "cli/pair.hpp"

extern char** environ;  // NOLINT: POSIX leaves it to the program to declare.

namespace cli {
namespace {

constexpr int patience_in_milliseconds = 5000;
constexpr std::size_t most_output_bytes = 1U << 20U;

UserError failure_to(const std::string& action, int error) {
  return UserError{"cannot " + action + ": " + std::generic_category().message(error)};
}

void write_afresh(const std::string& path, std::string_view text) {
  // Some file systems flush a file that was emptied and rewritten, which would cost more than the run.
  unlink(path.c_str());
  const Descriptor file{open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR)};
  if (file.number() < 0 || !write_all(file.number(), text)) throw failure_to("write " + path, errno);
}

/// Nothing if the writer stays silent for too long, or never stops.
std::optional<std::string> read_to_end(int descriptor) {
  std::string text;
  std::array<char, 4096> buffer{};
  pollfd waiting{descriptor, POLLIN, 0};
  while (text.size() < most_output_bytes && poll(&waiting, 1, patience_in_milliseconds) > 0) {
    const ssize_t size = read(descriptor, buffer.data(), buffer.size());
    if (size <= 0) return text;
    text.append(buffer.data(), static_cast<std::size_t>(size));
  }
  return std::nullopt;
}

std::optional<semantics::Line> first_error_line(std::string_view output, const std::string& check_path) {
  const std::size_t error = output.find(": error:");
  if (error == std::string_view::npos) return std::nullopt;
  std::string_view place = output.substr(output.rfind('\n', error) + 1);
  std::size_t line = 0;
  if (semantics::consume(place, check_path + ":")) std::from_chars(place.data(), place.data() + place.size(), line);
  return line == 0 ? std::nullopt : std::optional{semantics::Line{line}};
}

}  // namespace

PeerProgram::PeerProgram(std::string program) : program_(std::move(program)) {
  std::error_code error;
  std::string folder = std::filesystem::temp_directory_path(error) / "whycheck-XXXXXX";
  if (error || mkdtemp(folder.data()) == nullptr)
    throw failure_to("make a temporary folder", error ? error.value() : errno);
  folder_ = folder;
  // Greedy is not given these options, so the peer must not be.
  unsetenv("FILECHECK_OPTS");
}

PeerProgram::~PeerProgram() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::optional<oracle::Answer> PeerProgram::answer(const oracle::Trial& trial) const {
  const std::string check_path = folder_ / "check";
  const std::string input_path = folder_ / "input";
  write_afresh(check_path, trial.checks());
  write_afresh(input_path, trial.input);
  std::vector<std::string> words = trial.flags();
  words.insert(words.begin(), {program_, check_path});
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw failure_to("make a pipe", errno);
  const Descriptor reading{ends[0]};
  pid_t child = 0;
  {
    const Descriptor writing{ends[1]};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, input_path.c_str(), O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    const int error = posix_spawnp(&child, program_.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw failure_to("run '" + program_ + "'", error);
  }
  const std::optional<std::string> output = read_to_end(reading.number());
  if (!output) kill(child, SIGKILL);
  int state = 0;
  waitpid(child, &state, 0);
  if (!output || !WIFEXITED(state)) return std::nullopt;
  return oracle::Answer{WEXITSTATUS(state), first_error_line(*output, check_path)};
}

}  // namespace cli
