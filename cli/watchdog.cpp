#include "cli/watchdog.hpp"

#include <cstdlib>
#include <utility>

namespace cli {

Watchdog::Watchdog(semantics::Deadline deadline, std::function<int()> give_up)
    : watching_(
          std::async(std::launch::async, [deadline, give_up = std::move(give_up), stopped = stopped_.get_future()] {
            constexpr std::chrono::seconds patience{2};
            if (stopped.wait_until(deadline + patience) == std::future_status::timeout) std::_Exit(give_up());
          })) {}

void Watchdog::stop() {
  if (!watching_.valid()) return;
  stopped_.set_value();
  std::exchange(watching_, {}).wait();
}

}  // namespace cli
