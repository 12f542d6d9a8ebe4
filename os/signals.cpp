#include "os/signals.hpp"

#include <algorithm>
#include <array>

namespace os {
namespace {

constexpr std::array endings{SIGINT, SIGTERM, SIGHUP};

}  // namespace

HeldSignals::HeldSignals() {
  sigemptyset(&held_);
  for (const int signal : endings) {
    // A signal that is being ignored, as SIGHUP is under nohup, is left alone.
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&held_, signal);
  }
  pthread_sigmask(SIG_BLOCK, &held_, &held_before_);
}

HeldSignals::~HeldSignals() { pthread_sigmask(SIG_SETMASK, &held_before_, nullptr); }

bool HeldSignals::is_pending() const {
  sigset_t pending;
  sigpending(&pending);
  return std::ranges::any_of(
      endings, [&](int signal) { return sigismember(&held_, signal) == 1 && sigismember(&pending, signal) == 1; });
}

}  // namespace os
