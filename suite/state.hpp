// The folder in which `whycheck run` keeps logs, recorded inputs and the list of failures. docs/suites.md has its
// format.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "os/files.hpp"
#include "suite/causes.hpp"
#include "suite/lit/driver.hpp"
#include "suite/results.hpp"

namespace suite {

struct LastRun {
  lit::Selection selection;
  std::vector<FailedTest> failures;
};

/// Nothing if there has been no run. Throws UserError.
[[nodiscard]] std::optional<LastRun> read_last_run(const std::filesystem::path& state);

/// What `review` remembers between runs.
struct ReviewNotes {
  Numbering numbering;
  std::set<std::pair<std::string, std::string>>
      rejected;  ///< Each is the path of a check file, and the text of a hunk.
};

/// Empty if there are none yet. Throws UserError.
[[nodiscard]] ReviewNotes read_review_notes(const std::filesystem::path& state);

/// One run's own folder in the state folder. No other run removes it while this exists.
class RunFolder {
 public:
  /// Makes the state folder too. Throws UserError if that holds something else.
  RunFolder(std::filesystem::path state, std::uintmax_t most_bytes);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  /// Deletes the recorded calls that were not saved with a failure, and old runs beyond the limits on number and size.
  ~RunFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// How many more bytes this run may keep.
  [[nodiscard]] std::uintmax_t room() const;

  void save_as_last(const LastRun& run) const;
  void save(const ReviewNotes& notes) const;

 private:
  void publish(const char* name, const std::string& text) const;
  void prune() const;

  std::filesystem::path state_;
  std::uintmax_t most_bytes_;
  std::filesystem::path path_;
  os::Descriptor lock_;
};

}  // namespace suite
