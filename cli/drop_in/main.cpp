#include <exception>
#include <string>

#include "cli/drop_in/check.hpp"
#include "cli/io.hpp"

int main(int argc, char** argv) try {
  const std::string executable = argc > 0 ? argv[0] : "FileCheck";
  return cli::check({.executable = executable,
                     .name = {executable.substr(executable.rfind('/') + 1), executable},
                     .arguments = {argv + (argc > 0 ? 1 : 0), argv + argc}});
} catch (const std::exception& error) {
  cli::print(cli::Stream::Error, "FileCheck: internal error: ");
  cli::print(cli::Stream::Error, error.what());
  cli::print(cli::Stream::Error, "\n");
  return cli::status::internal;
}
