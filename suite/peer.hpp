// Runs another FileCheck on generated cases.
#pragma once

#include <optional>
#include <string>

#include "os/temporary_folder.hpp"
#include "theorems/against.hpp"

namespace suite {

class PeerProgram {
 public:
  explicit PeerProgram(std::string program) : program_(std::move(program)) {}

  /// Throws UserError if the program cannot be started.
  [[nodiscard]] std::optional<theorems::Answer> answer(const theorems::RandomCase& made) const;

 private:
  std::string program_;
  os::TemporaryFolder folder_;
};

}  // namespace suite
