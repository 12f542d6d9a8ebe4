// How the drop-in records each FileCheck call for `whycheck run`. It does so when the environment variables below are
// set, which a wrapper script does (lit/python/whycheck_shims.py).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace suite {

constexpr const char* record_folder_variable = "WHYCHECK_RECORD";
constexpr const char* record_mode_variable = "WHYCHECK_RECORD_MODE";
/// The FileCheck that the suite would run without whycheck, and its major version if it is LLVM's.
constexpr const char* own_filecheck_variable = "WHYCHECK_OWN_FILECHECK";
constexpr const char* own_release_variable = "WHYCHECK_OWN_RELEASE";

/// Which calls keep the copies of their check file and input.
enum class Record : char {
  Failures = 'f',  ///< Those of the tests that fail, and of those that seem to be hand-written.
  All = 'a',
  Only = 'o',  ///< Like All, but each call also exits with 0, so that the later RUN lines run too.
};

struct Recording {
  std::vector<std::string> words;  ///< With FILECHECK_OPTS and response files expanded.
  std::string check_path;
  std::optional<std::string> checks;
  std::optional<std::string> input;
  int status = 0;                 ///< The drop-in's.
  std::optional<int> own_status;  ///< That of the suite's own FileCheck, if it was asked.
};

/// Writes STEM.check and STEM.input, and then STEM.call, whose fields each end in a NUL: the two exit statuses, the
/// suite's own FileCheck and its release, lit's name for the test, the RUN line's number, the real path of the check
/// file, and the words. Stems sort by time. It never fails, since the verdict must not depend on it.
void write_recording(std::string_view folder, const Recording& recording);

}  // namespace suite
