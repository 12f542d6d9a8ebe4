// Times the playground's engine natively. It reads one request, and prints the best time of many in milliseconds.
#include "playground/engine.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <iterator>

int main() {  // NOLINT(bugprone-exception-escape): a benchmark may simply end.
  constexpr int turns = 30;
  const std::string request{std::istreambuf_iterator<char>{std::cin}, {}};
  std::chrono::duration<double, std::milli> best = std::chrono::hours{1};
  for (int turn = 0; turn < turns; ++turn) {
    const auto start = std::chrono::steady_clock::now();
    static_cast<void>(playground::answer(request));
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  std::cout << best.count() << '\n';
}
