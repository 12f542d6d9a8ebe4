// What the fuzzers run. Each takes any bytes, and throws only on a bug. The unit tests run them on tests/fuzz/inputs.
#pragma once

#include <array>
#include <string_view>

namespace fuzz {

/// A byte of flags, a check file, and after a form feed, an input.
void directives(std::string_view bytes);
/// The same, for all of `whycheck explain`.
void analysis(std::string_view bytes);
/// A regex or a numeric block, and after a line break, an input.
void regexes(std::string_view bytes);
void numbers(std::string_view bytes);
/// A whole test, as `lint` and `update` read it, and as if it were lit's log.
void run_lines(std::string_view bytes);
/// A compiler's output, which must pass the checks that are generated from it.
void outputs(std::string_view bytes);

struct Target {
  std::string_view name;
  void (*run)(std::string_view);
};

inline constexpr std::array targets{Target{"directives", directives}, Target{"analysis", analysis},
                                    Target{"regexes", regexes},       Target{"numbers", numbers},
                                    Target{"run_lines", run_lines},   Target{"outputs", outputs}};

}  // namespace fuzz
