// Random choices that a seed fixes on every platform. The standard fixes the engine's numbers, but not those of its
// distributions. Callers must draw in separate statements, since the order of a call's arguments is not fixed either.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

namespace theorems {

class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  std::size_t below(std::size_t bound) { return engine_() % bound; }
  bool one_in(std::size_t times) { return below(times) == 0; }

  template <class Items>
  const auto& any_of(const Items& items) {
    return std::data(items)[below(std::size(items))];
  }
  std::string any(std::initializer_list<std::string_view> words) { return std::string{any_of(words)}; }

 private:
  std::mt19937 engine_;
};

}  // namespace theorems
