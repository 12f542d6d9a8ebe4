// The output on which each call of a hand-written test last passed, so that a later diff need not guess. Nothing here
// ever fails: an output that is missing or damaged only means a guessed diff.
//
// Each distinct output is one zstd frame in `outputs/`, named by its hash. Each call is a hard link to one, in
// `calls/`. So there is no index to read or to lock, and the time of a file's last use is its time of modification.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "suite/results.hpp"

namespace suite {

/// Where a call is written, and what it checks.
struct CallSite {
  std::filesystem::path test;
  semantics::Line run_line;  ///< 0 if it is not known.
  std::filesystem::path check_file;
  semantics::Options options;
};

class PassedOutputs {
 public:
  /// `state` is the state folder, which must exist.
  PassedOutputs(const std::filesystem::path& state, std::uintmax_t most_bytes);

  /// The checks may have been edited since, and no longer pass on it.
  [[nodiscard]] std::optional<std::string> find(const CallSite& call) const;
  /// Keeps the outputs of the passing calls, and then deletes the oldest beyond the limit. `scratch` is a folder of
  /// this process's own in the state folder. Returns how many it has kept.
  std::size_t remember(const Results& results, const std::filesystem::path& scratch, std::size_t threads) const;

 private:
  enum class Stored : std::uint8_t { No, Before, Anew };

  [[nodiscard]] std::filesystem::path link_for(const CallSite& call, const semantics::Source& test) const;
  [[nodiscard]] Stored store(const std::filesystem::path& output, const std::filesystem::path& link,
                             const std::filesystem::path& draft) const;
  void prune() const;

  std::filesystem::path folder_;
  std::filesystem::path tree_;  ///< Paths are taken from here, so that a tree can move with its state folder.
  std::uintmax_t most_bytes_;
};

}  // namespace suite
