#include "suite/recording.hpp"

#include <unistd.h>

#include <chrono>
#include <system_error>

#include "os/files.hpp"

namespace suite {

void write_recording(std::string_view folder, const Recording& recording) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const std::string stem = std::string{folder} + "/" + std::to_string(now.count()) + "-" + std::to_string(getpid());
  std::string note;
  const auto add = [&](std::string_view field) { note.append(field).push_back('\0'); };
  add(std::to_string(recording.status));
  add(std::to_string(recording.own_status.value_or(recording.status)));
  add(os::environment(own_filecheck_variable));
  add(os::environment(own_release_variable));
  add(os::environment("LIT_CURRENT_TESTCASE"));
  add(os::environment("WHYCHECK_RUN_LINE"));
  add(os::real_path(recording.check_path));
  for (const std::string& word : recording.words) add(word);
  try {
    if (recording.checks && recording.input) {
      os::write_new_file(stem + ".check", *recording.checks);
      os::write_new_file(stem + ".input", *recording.input);
    }
    os::write_new_file(stem + ".call", note);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the report says which calls it lacks.
  }
}

}  // namespace suite
