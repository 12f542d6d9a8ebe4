#include "cli/sibling.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <vector>

#include "cli/io.hpp"

extern char** environ;  // NOLINT: POSIX leaves it to the program to declare.

namespace cli {
namespace {

/// Finds the program as the shell did, and follows links, since a drop-in is often a link named FileCheck.
std::string own_folder(const std::string& executable) {
  std::string path = executable;
  std::string_view folders = path.find('/') == std::string::npos ? environment("PATH") : "";
  while (!folders.empty()) {
    const std::string_view folder = folders.substr(0, folders.find(':'));
    path = std::string{folder.empty() ? "." : folder} + "/" + executable;
    if (access(path.c_str(), X_OK) == 0) break;
    folders.remove_prefix(std::min(folder.size() + 1, folders.size()));
  }
  std::array<char, PATH_MAX> resolved{};
  if (realpath(path.c_str(), resolved.data()) != nullptr) path = resolved.data();
  return path.substr(0, path.rfind('/') + 1);
}

/// Returns an errno value, or 0.
int run_with_input(std::vector<std::string> words, std::string_view input) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return errno;
  std::optional<Descriptor> reading{std::in_place, ends[0]};
  std::optional<Descriptor> writing{std::in_place, ends[1]};
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addclose(&actions, ends[1]);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return error;

  // If the child stops reading early, our own exit status must still be FileCheck's.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  reading.reset();
  write_all(ends[1], input);
  writing.reset();
  waitpid(child, nullptr, 0);
  return 0;
}

}  // namespace

void explain_with_sibling(const Invocation& invocation, std::string_view checks, std::string_view input) {
  const std::string program = own_folder(invocation.executable) + "whycheck";
  std::vector<std::string> words{program, "explain", "--piped-checks=" + std::to_string(checks.size())};
  words.insert(words.end(), invocation.arguments.begin(), invocation.arguments.end());
  print(Stream::Error, "\n");
  if (const int error = run_with_input(std::move(words), std::string{checks}.append(input)); error != 0) {
    print(Stream::Error, "note: --explain could not run '" + program + "': " + std::strerror(error) + "\n");
  }
}

}  // namespace cli
