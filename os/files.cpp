#include "os/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <system_error>

namespace os {
namespace {

struct TooLarge final : std::error_category {
  [[nodiscard]] const char* name() const noexcept override { return "whycheck"; }
  [[nodiscard]] std::string message(int) const override { return "it is larger than whycheck's limit of 1 GiB"; }
  [[nodiscard]] std::error_condition default_error_condition(int) const noexcept override {
    return std::errc::file_too_large;
  }
};

std::size_t within_limit(std::size_t bytes) {
  constexpr std::size_t most_bytes = 1U << 30U;
  if (bytes <= most_bytes) return bytes;
  static const TooLarge category;
  throw std::system_error(1, category);
}

std::size_t read_some(int descriptor, char* into, std::size_t room) {
  while (true) {
    const ssize_t count = read(descriptor, into, room);
    if (count >= 0) return static_cast<std::size_t>(count);
    require(errno == EINTR);
  }
}

std::string read_all(int descriptor) {
  struct stat status{};
  require(fstat(descriptor, &status) == 0);
  // A file is read straight into place. A pipe has no size, and goes through the small buffer.
  std::string bytes(S_ISREG(status.st_mode) ? within_limit(static_cast<std::size_t>(status.st_size)) : 0, '\0');
  if (!bytes.empty()) bytes.resize(read_some(descriptor, bytes.data(), bytes.size()));
  std::array<char, 1U << 16U> buffer;  // NOLINT(*-member-init): clearing it would touch pages that are seldom used.
  while (const std::size_t count = read_some(descriptor, buffer.data(), buffer.size())) {
    within_limit(bytes.size() + count);
    bytes.append(buffer.data(), count);
  }
  return bytes;
}

}  // namespace

void require(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

void write_new_file(const std::string& path, std::string_view bytes) {
  const Descriptor file{open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)};
  require(file.number() >= 0 && write_all(file.number(), bytes));
}

std::string read_file(const std::string& path) {
  if (path == "-") return read_all(STDIN_FILENO);
  const Descriptor file{open(path.c_str(), O_RDONLY | O_CLOEXEC)};
  require(file.number() >= 0);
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

std::string real_path(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  return realpath(path.c_str(), resolved.data()) != nullptr ? resolved.data() : "";
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace os
