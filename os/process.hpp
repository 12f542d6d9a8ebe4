// Runs another program to its end. The drop-in uses this too, so it must not bring in a library.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace os {

enum class Listen : std::uint8_t {
  ToBoth,
  ToOutput,   ///< Its standard error is ours.
  ToNothing,  ///< Both of its streams are our standard error.
};

struct Launch {
  std::vector<std::string> words;
  std::string folder;  ///< Ours, if empty. With one, a program that cannot be started exits as it does in a shell.
  std::map<std::string, std::string> changed_environment;
  std::string_view input;
  Listen listen = Listen::ToBoth;
  /// Is asked often, with the output so far. With it, the program gets a process group, which a yes interrupts.
  std::function<bool(std::string_view)> should_stop;
  std::chrono::milliseconds grace{1000};  ///< From the interrupt until the group is killed.
};

struct Finished {
  std::optional<int> status;  ///< Nothing if it was stopped, or a signal ended it.
  bool was_stopped = false;
  std::string output;
};

/// Throws std::system_error if the program cannot be started, or its exit status cannot be read.
[[nodiscard]] Finished run(Launch launch);

}  // namespace os
