// print_cases FIRST COUNT: the random cases over the whole language with those seeds, for the end-to-end tests. Each is
// one line, with the checks, the input and each flag in hexadecimal.
#include <boost/algorithm/hex.hpp>
#include <iostream>

#include "theorems/random/generator.hpp"

int main(int argc, char** argv) try {
  const std::vector<std::string> words{argv, argv + argc};
  const auto first = static_cast<std::uint32_t>(std::stoul(words.at(1)));
  for (std::uint32_t seed = first; seed < first + std::stoul(words.at(2)); ++seed) {
    const theorems::RandomCase made = theorems::any_case(seed);
    std::cout << boost::algorithm::hex(made.checks()) << ' ' << boost::algorithm::hex(made.input);
    for (const std::string& flag : made.flags()) std::cout << ' ' << boost::algorithm::hex(flag);
    std::cout << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
