// The progress line of commands that may take long.
#pragma once

#include <chrono>
#include <string_view>

namespace cli {

/// One line on standard error that is redrawn now and then, if that is a terminal. It is wiped at the end.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(std::string_view activity, std::size_t done, std::size_t total);

 private:
  bool is_visible_;
  bool has_drawn_ = false;
  std::chrono::steady_clock::time_point next_;
};

}  // namespace cli
