#include "cli/io.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace cli {
namespace {

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

std::size_t read_some(int descriptor, char* into, std::size_t room) {
  while (true) {
    const ssize_t count = read(descriptor, into, room);
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR) throw_errno();
  }
}

std::string read_all(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0) throw_errno();
  // A file is read straight into place. A pipe has no size, and goes through the small buffer.
  std::string bytes(S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0, '\0');
  if (!bytes.empty()) bytes.resize(read_some(descriptor, bytes.data(), bytes.size()));
  std::array<char, 1U << 16U> buffer;  // NOLINT(*-member-init): clearing it would touch pages that are seldom used.
  while (const std::size_t count = read_some(descriptor, buffer.data(), buffer.size())) {
    bytes.append(buffer.data(), count);
  }
  return bytes;
}

}  // namespace

std::string read_file(const std::string& path) {
  if (path == "-") return read_all(STDIN_FILENO);
  const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  if (file.number() < 0) throw_errno();
  return read_all(file.number());
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

bool write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR) return false;
    text.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
  return true;
}

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) != 0; }

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace cli
