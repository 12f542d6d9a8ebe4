// How the drop-in records each FileCheck call for `whycheck run`. It does so when the two environment variables below
// are set. lit drops most variables, so a wrapper script sets them (lit/shims.hpp).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace suite {

constexpr const char* record_folder_variable = "WHYCHECK_RECORD";
constexpr const char* record_mode_variable = "WHYCHECK_RECORD_MODE";

/// Every call writes a `.call` file. This says which calls also save copies of their check file and input.
enum class Record : char {
  Failures = 'f',
  All = 'a',
  Only = 'o',  ///< Like All, but each call also exits with 0, so that `update` gets the output of later RUN lines too.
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
