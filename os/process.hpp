// Runs another program and waits for it to end. The drop-in uses this too, so it depends on no process library.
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

/// Which of the child's streams are captured in Finished::output.
enum class Listen : std::uint8_t {
  ToBoth,
  ToOutput,   ///< Only standard output. The child's standard error goes to ours.
  ToNothing,  ///< Neither. Both streams go to our standard error.
  Passing,    ///< Neither. Each goes to our stream of the same name.
};

struct Launch {
  std::vector<std::string> words;
  /// The child's working directory; ours if empty. If it is set, a shell starts the program, so one that cannot be
  /// started gives exit status 126 or 127 and no exception.
  std::string folder;
  std::map<std::string, std::optional<std::string>> changed_environment;  ///< A name with no value is removed.
  std::string_view input;
  Listen listen = Listen::ToBoth;
  /// If set, it is polled with the output so far, and the child runs in its own process group. When it returns true,
  /// the group gets SIGINT.
  std::function<bool(std::string_view)> should_stop;
  std::chrono::milliseconds grace{1000};  ///< The time from that SIGINT until SIGKILL.
};

struct Finished {
  std::optional<int> status;  ///< Nothing if it was stopped, or a signal ended it.
  bool was_stopped = false;
  std::string output;
};

/// Throws std::system_error if the program cannot be started, or its exit status cannot be read.
[[nodiscard]] Finished run(Launch launch);

}  // namespace os
