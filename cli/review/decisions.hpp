// What the user has decided in one review, and the files that have been written for it.
#pragma once

#include "suite/review.hpp"

namespace cli {

/// One hunk of one file of a review.
struct HunkRef {
  suite::ReviewedFile* file;
  std::size_t index;

  [[nodiscard]] suite::ReviewedHunk& state() const { return file->states[index]; }
  [[nodiscard]] bool gives_something_up() const { return !file->hunks[index].concessions.empty(); }
};

class Decisions {
 public:
  /// Files, each with a mark of ReviewedHunk.
  using Rejected = std::set<std::pair<std::string, std::string>>;

  /// `review` must outlive this object. The hunks in `rejected` start out as rejected.
  Decisions(suite::Review& review, const Rejected& rejected);

  /// The hunks of a cause, in files that can still be written.
  [[nodiscard]] std::vector<HunkRef> hunks_of(std::size_t cause, suite::ReviewedHunk::Decision decision) const;
  void accept_cause(std::size_t cause) { accepted_causes_.insert(cause); }
  /// The causes of a hunk that have not been accepted. A hunk may be accepted with a cause only if there are none, so
  /// that a harmless change does not bring in another on the same line.
  [[nodiscard]] std::vector<std::size_t> awaited_by(HunkRef hunk) const;

  struct Snapshot {
    std::vector<suite::ReviewedHunk::Decision> decisions;
    std::set<std::size_t> accepted_causes;
  };
  [[nodiscard]] Snapshot snapshot() const;
  /// No file may have been closed since.
  void restore(const Snapshot& snapshot);

  /// Takes the accepted hunks of a file through the gate and, with `writes`, writes them. No more can then be accepted.
  static void close(suite::ReviewedFile& file, bool writes);
  void close_all(bool writes);

  /// `earlier`, with what this review has rejected in place of its entries for the files under review.
  [[nodiscard]] Rejected rejected(const Rejected& earlier) const;

 private:
  suite::Review& review_;
  std::map<std::size_t, std::vector<HunkRef>> by_cause_;
  std::set<std::size_t> accepted_causes_;
};

}  // namespace cli
