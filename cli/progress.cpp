#include "cli/progress.hpp"

#include <fmt/format.h>

#include "cli/io.hpp"

namespace cli {
namespace {

constexpr std::string_view wipe_line = "\r\x1b[K";
constexpr std::chrono::milliseconds pause{100};

}  // namespace

Progress::Progress() : is_visible_(is_terminal(Stream::Error) && os::environment("TERM") != "dumb") {}

Progress::~Progress() {
  if (has_drawn_) print(Stream::Error, wipe_line);
}

void Progress::show(std::string_view activity, std::size_t done, std::size_t total) {
  if (!is_visible_ || std::chrono::steady_clock::now() < next_) return;
  next_ = std::chrono::steady_clock::now() + pause;
  has_drawn_ = true;
  print(Stream::Error, fmt::format("{}{}: {} of {}", wipe_line, activity, done, total));
}

}  // namespace cli
