// How the drop-in tells `whycheck run` of a call. lit drops most environment variables, so a shim sets these.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace suite {

constexpr const char* record_folder_variable = "WHYCHECK_RECORD";
constexpr const char* record_mode_variable = "WHYCHECK_RECORD_MODE";

/// Every call leaves a note. This says which also leave their two files.
enum class Record : char {
  Failures = 'f',
  All = 'a',
  Only = 'o',  ///< All, and each is said to pass, so that the RUN lines after it run too.
};

struct Recording {
  std::vector<std::string> words;  ///< With FILECHECK_OPTS and response files expanded.
  std::string check_path;
  std::optional<std::string> checks;
  std::optional<std::string> input;
  int status = 0;
};

/// Writes STEM.check and STEM.input, and then STEM.call, whose fields each end in a NUL: the exit status, lit's name
/// for the test, the real path of the check file, and the words. Stems sort by time. It never fails, since the verdict
/// must not depend on it.
void write_recording(std::string_view folder, Record mode, const Recording& recording);

}  // namespace suite
