#include "os/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <mutex>
#include <system_error>

#include "os/files.hpp"

extern char** environ;  // NOLINT: POSIX leaves it to the program to declare.

namespace os {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int poll_milliseconds = 20;

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    require(pipe(ends.data()) == 0);
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    reading = Descriptor{ends[0]};
    writing = Descriptor{ends[1]};
  }

  Descriptor reading;
  Descriptor writing;
};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::map<std::string, std::optional<std::string>>& changes) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!changes.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (const auto& [name, value] : changes) {
    if (value) entries.emplace_back(name).append("=").append(*value);
  }
  return entries;
}

/// posix_spawn has no portable way to change folder, so a shell does it.
void start_in_folder(Launch& launch) {
  const std::string folder = real_path(launch.folder + "/.");
  require(!folder.empty());
  launch.words.insert(launch.words.begin(), {"/bin/sh", "-c", R"(cd "$0" && exec "$@")", folder});
}

pid_t spawn(Launch& launch, int input, int output) {
  if (!launch.folder.empty()) start_in_folder(launch);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  if (launch.listen != Listen::Passing)
    posix_spawn_file_actions_adddup2(&actions, launch.listen == Listen::ToNothing ? STDERR_FILENO : output,
                                     STDOUT_FILENO);
  if (launch.listen == Listen::ToBoth) posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);

  // The child would inherit the signals that this process blocks or ignores, so they are reset for it.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  for (const int signal : {SIGINT, SIGPIPE, SIGXFSZ}) sigaddset(&signals, signal);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, static_cast<short>(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                                           (launch.should_stop ? POSIX_SPAWN_SETPGROUP : 0)));

  std::vector<std::string> environment = environment_with(launch.changed_environment);
  pid_t child = 0;
  const int error = posix_spawnp(&child, launch.words.front().c_str(), &actions, &attributes,
                                 pointers_to(launch.words).data(), pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category());
  return child;
}

/// Writes what the pipe has room for, and closes it once there is no more to write or nobody to read.
void feed(Descriptor& pipe, std::string_view& rest) {
  const ssize_t count = rest.empty() ? 0 : write(pipe.number(), rest.data(), rest.size());
  if (count > 0) rest.remove_prefix(static_cast<std::size_t>(count));
  if (rest.empty() || (count < 0 && errno != EAGAIN)) pipe = Descriptor{};
}

/// Appends what the pipe holds now, in at most `most_reads` reads, and closes the pipe at end of file.
void drain(Descriptor& pipe, std::string& output, std::size_t most_reads) {
  std::array<char, 1U << 14U> buffer{};
  for (; most_reads > 0 && pipe.number() >= 0; --most_reads) {
    const ssize_t count = read(pipe.number(), buffer.data(), buffer.size());
    if (count < 0) return;
    if (count == 0) pipe = Descriptor{};
    output.append(buffer.data(), static_cast<std::size_t>(count));
  }
}

/// Tells without blocking whether the child has ended, and if so stores its wait status in `state`.
bool has_ended(pid_t child, int& state) {
  const pid_t ended = waitpid(child, &state, WNOHANG);
  require(ended >= 0 || errno == EINTR);
  return ended > 0;
}

}  // namespace

Finished run(Launch launch) {
  constexpr std::size_t reads_per_turn = 64;
  // A new pipe is briefly without FD_CLOEXEC. The lock keeps another thread from starting a child that inherits it.
  static std::mutex starting;
  std::unique_lock lock{starting};
  // If whoever started us ignores SIGCHLD, the system would discard the program's exit status.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  Pipe input;
  Pipe output;
  const pid_t child = spawn(launch, input.reading.number(), output.writing.number());
  lock.unlock();
  input.reading = Descriptor{};
  output.writing = Descriptor{};
  for (const Descriptor* end : {&input.writing, &output.reading}) fcntl(end->number(), F_SETFL, O_NONBLOCK);
  // If the child stops reading its input early, SIGPIPE must not kill this process.
  if (!launch.input.empty()) static_cast<void>(std::signal(SIGPIPE, SIG_IGN));

  Finished finished;
  auto kill_at = Clock::time_point::max();
  int state = 0;
  while (!has_ended(child, state)) {
    std::array waiting{pollfd{input.writing.number(), POLLOUT, 0}, pollfd{output.reading.number(), POLLIN, 0}};
    poll(waiting.data(), waiting.size(), output.reading.number() < 0 ? 1 : poll_milliseconds);
    feed(input.writing, launch.input);
    drain(output.reading, finished.output, reads_per_turn);
    if (!finished.was_stopped && launch.should_stop && launch.should_stop(finished.output)) {
      finished.was_stopped = true;
      kill_at = Clock::now() + launch.grace;
      kill(-child, SIGINT);
    }
    if (Clock::now() > kill_at) kill(-child, SIGKILL);
  }
  if (finished.was_stopped) kill(-child, SIGKILL);
  drain(output.reading, finished.output, reads_per_turn);
  if (!finished.was_stopped && WIFEXITED(state)) finished.status = WEXITSTATUS(state);
  return finished;
}

}  // namespace os
