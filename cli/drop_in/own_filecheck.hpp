// Under `whycheck run`, the FileCheck that the suite would have used has the last word, so that no verdict changes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "suite/recording.hpp"

namespace cli {

class OwnFileCheck {
 public:
  /// Reads which program it is from the environment.
  OwnFileCheck();

  [[nodiscard]] bool exists() const { return !program_.empty(); }
  [[nodiscard]] bool is_23_or_later() const;
  /// FileCheck 22 is trusted to pass whatever the drop-in passes. Any other program is always asked.
  [[nodiscard]] bool must_confirm(int status) const { return exists() && (status != 0 || release_ != "22"); }

  /// Runs it on the files in `recording`, and returns its exit status. `arguments` are the drop-in's.
  [[nodiscard]] int ask(std::vector<std::string> arguments, const suite::Recording& recording,
                        const std::string& input_path) const;

 private:
  std::string_view program_;
  std::string_view release_;
};

}  // namespace cli
