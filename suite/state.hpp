// The folder in which `whycheck run` keeps logs, recorded inputs and the list of failures. docs/reference.md has its
// format.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "os/files.hpp"
#include "suite/causes.hpp"
#include "suite/failure_list.hpp"
#include "suite/passed_outputs.hpp"
#include "suite/test_record.hpp"

namespace suite {

/// Nothing if there has been no run. Throws UserError.
[[nodiscard]] std::optional<TestList> read_test_list(const std::filesystem::path& state);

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
  /// Makes the state folder too. Throws UserError if that holds something else. A quarter of `most_bytes` is for the
  /// outputs that have passed, and the rest for runs.
  RunFolder(std::filesystem::path state, std::uintmax_t most_bytes);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  /// Deletes the recorded calls that were not saved with a failure, and old runs beyond the limits on number and size.
  /// A run that has the record of a listed test is limited only by size.
  ~RunFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::filesystem::path& state() const { return state_; }
  [[nodiscard]] PassedOutputs passed_outputs() const { return {state_, bytes_for_passed_}; }
  /// How many more bytes this run may keep.
  [[nodiscard]] std::uintmax_t room() const { return room_; }

  /// An empty folder for the calls of one start of lit. It lasts as long as this object.
  [[nodiscard]] std::filesystem::path new_calls_folder();
  /// Keeps the log and the files of failure `number`, if there is room, and points the failure at them.
  void keep(Failure& failure, std::size_t number);
  /// Keeps a record, and returns its folder as a ListedTest has it; or nothing if there is no room.
  [[nodiscard]] std::filesystem::path keep(TestRecord& record);
  /// Keeps a file whether there is room or not, and returns its path.
  std::filesystem::path write(const std::string& name, std::string_view bytes);

  /// Reads the list, or starts a new one if it is missing or damaged, and saves it as `change` leaves it.
  void change_list(const std::function<void(TestList&)>& change) const;
  void save(const ReviewNotes& notes) const;

 private:
  void publish(const char* name, const std::string& text) const;
  void prune() const;
  [[nodiscard]] bool take_room(const std::vector<std::filesystem::path>& files, std::uintmax_t more_bytes);

  std::filesystem::path state_;
  std::uintmax_t bytes_for_passed_;
  std::uintmax_t most_bytes_;
  std::uintmax_t room_;
  std::set<std::filesystem::path> paid_for_;  ///< The files that are kept already. Another link to one takes no room.
  std::size_t folders_ = 0;
  std::filesystem::path path_;
  os::Descriptor lock_;
};

}  // namespace suite
