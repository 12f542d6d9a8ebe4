// Meson builds this once for each target, when it is asked to fuzz.
#include <cstdint>

#include "tests/fuzz/targets.hpp"

#ifdef FUZZ_TARGET
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
#endif
