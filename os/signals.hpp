// Delays the signals that end the program, so that it can clean up first.
#pragma once

#include <csignal>

namespace os {

/// Blocks SIGINT, SIGTERM and SIGHUP while it exists. If one arrives meanwhile, `is_pending` returns true, and the
/// signal is delivered when the outermost such object is destroyed.
class HeldSignals {
 public:
  HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals();

  [[nodiscard]] bool is_pending() const;

 private:
  sigset_t held_{};
  sigset_t held_before_{};
};

}  // namespace os
