// Runs another FileCheck on generated cases.
#pragma once

#include <optional>
#include <string>

#include "oracle/theorems/against.hpp"
#include "os/temporary_folder.hpp"

namespace cli {

class PeerProgram {
 public:
  explicit PeerProgram(std::string program) : program_(std::move(program)) {}

  /// Throws UserError if the program cannot be started.
  [[nodiscard]] std::optional<oracle::Answer> answer(const oracle::Trial& trial) const;

 private:
  std::string program_;
  os::TemporaryFolder folder_;
};

}  // namespace cli
