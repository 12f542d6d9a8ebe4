// Runs another FileCheck on generated cases.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "oracle/theorems/against.hpp"

namespace cli {

/// Owns a temporary folder. Throws UserError if that cannot be written, or if the program cannot be started.
class PeerProgram {
 public:
  explicit PeerProgram(std::string program);
  PeerProgram(const PeerProgram&) = delete;
  PeerProgram& operator=(const PeerProgram&) = delete;
  ~PeerProgram();

  [[nodiscard]] std::optional<oracle::Answer> answer(const oracle::Trial& trial) const;

 private:
  std::string program_;
  std::filesystem::path folder_;
};

}  // namespace cli
