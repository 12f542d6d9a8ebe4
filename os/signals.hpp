#pragma once

#include <csignal>

namespace os {

/// Holds back Ctrl-C, SIGTERM and SIGHUP, so that there is time to clean up. One that has come ends the program when
/// this goes out of scope.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

  [[nodiscard]] bool has_come() const;

 private:
  sigset_t held_{};
};

}  // namespace os
