// The searches watch the clock themselves, and report what they have. This bounds whatever else may be slow.
#pragma once

#include <functional>
#include <future>

#include "semantics/deadline.hpp"

namespace cli {

class Watchdog {
 public:
  /// Unless it is stopped within two seconds after `deadline`, it calls `give_up` and exits with that status.
  Watchdog(semantics::Deadline deadline, std::function<int()> give_up);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog() { stop(); }

  /// If it has begun to give up, this never returns.
  void stop();

 private:
  std::promise<void> stopped_;
  std::future<void> watching_;
};

}  // namespace cli
